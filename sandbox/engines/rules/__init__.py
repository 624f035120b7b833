"""Rules as data: a preset's step and a step that a user types take the same road.

    text -> `pasting` -> `reading` -> `syntax` -> `running`, `showing` and the exports

Only what `syntax` lists gets past the reader, so no text ever runs as Python.
"""
