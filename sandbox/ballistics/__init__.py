"""Flights, on numpy alone. Read `closed_form` first; the rest builds on it."""
