"""What a player can do, and its state, with no pygame. Start at `workbench`.

session/    one scene in play: the cannon, the lines, the solver, the challenge
commands/   tuning, pinning, building, saving, and dropping a log
keeping/    every scene that the player has, and the state file
workers/    what takes longer than a frame, in other processes
"""
