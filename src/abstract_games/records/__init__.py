"""Whole games: building them up, and reading and writing them in format 1, SGF, PGN and PDN."""

from abstract_games.records.formats import format_of
from abstract_games.records.reader import RecordWarning, loads, read
from abstract_games.records.record import Record
from abstract_games.records.replay import MoveScores, to_html, write_html
from abstract_games.records.writer import dumps, write

__all__ = [
    "MoveScores",
    "Record",
    "RecordWarning",
    "dumps",
    "format_of",
    "loads",
    "read",
    "to_html",
    "write",
    "write_html",
]
