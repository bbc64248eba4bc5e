"""Giving a kit game to the compiler, and the quicker engines that come of it."""
