"""Learned evaluations: their network, their files, and how a game ships one."""
