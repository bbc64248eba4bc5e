"""Turns rules written with sets of cells into flat programs on integers.

The source of a rule is read and run once, on values of which some are unknown. Whatever depends
only on the game and its board is worked out there and then; calls are inlined, and positions and
sets of cells dissolve into their integers. What is left is a ``Program``, which ``python`` writes
out as one quick function and :mod:`abstract_games.batch` compiles to machine code.
"""
