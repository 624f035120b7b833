"""Why a logged flight differs from its line (`diagnose`), and the same flight elsewhere (`port`).

A diagnosis goes through these folders in turn:

    logs      reads the positions out of a game's text
    tracks    finds when each row was, how exact it is, and where free flight ends
    changes   lists the ways in which a belief can be wrong
    fitting   tries one change: can it bring every row within its rounding?
    search    tries them from the smallest up
    words     says what was found, and what to do about it

What they pass on is a `Guess`: the fields of a `Physics`, with a launch.
"""
