"""Makes a log ready to fit: when each row was, how exact it is, and where free flight ends."""
