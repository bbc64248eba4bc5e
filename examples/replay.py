"""Replay the games in record files, and print where each ends and who won.

Usage: replay.py [FILE...]   (by default, sample.game beside this script)
"""

import sys
from pathlib import Path

import abstract_games as ag
from abstract_games import records

try:
    for path in sys.argv[1:] or [str(Path(__file__).with_name("sample.game"))]:
        # Reading has checked every move, and the tags Final and Result.
        for number, record in enumerate(records.read(path), 1):
            game, final = record.game, record.final_state
            print(f"game {number}: {game.name} ({game.rules}), {len(record.moves)} moves")
            print(f"  final:  {game.format_state(final)}")
            print(f"  result: {record.result}, {final.outcome or 'not over on the board'}")
except (ag.RecordError, OSError) as error:
    sys.exit(f"error: {error}")
