"""Choosing and judging moves: the tree search, the solver, levels and review."""
