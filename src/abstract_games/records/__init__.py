"""Whole games: building them up, and reading and writing them in format 1."""

from abstract_games.records.reader import loads, read
from abstract_games.records.record import Record
from abstract_games.records.writer import dumps, write

__all__ = ["Record", "dumps", "loads", "read", "write"]
