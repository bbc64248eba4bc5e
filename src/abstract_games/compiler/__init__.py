"""Turns rules written with sets of cells into flat programs on integers.

The source of a rule is read and followed once, on values of which some are unknown. Whatever
depends only on the game and its board is worked out there and then; calls are inlined, and
positions and sets of cells dissolve into their integers. What is left is a ``Program``, which
``python`` writes out as one quick function and ``machine`` as machine code.

The world is closed: ``world`` says which objects a rule may touch, and each step of the reader
lists what it understands and refuses the rest. The reader is one class in layers, each of which
builds on the one before: ``flow``, ``choices``, ``objects``, ``sequences``, ``operators``,
``calls``, ``expressions``, ``statements``.
"""
