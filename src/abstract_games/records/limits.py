"""Bounds far above real use, so that a wrong or hostile file is refused before it costs much."""

LONGEST_LINE = 1_000_000
LONGEST_COMMENT = 1_000_000
MOST_MOVES = 100_000
MOST_TAGS = 1_000
# A game of another format is held whole while it is read.
LONGEST_GAME = 5_000_000
MOST_WORDS = 300_000
DEEPEST_NESTING = 1_000

LINE_TOO_LONG = f"the line is longer than the limit of {LONGEST_LINE:,} characters"
COMMENT_TOO_LONG = f"the comment is longer than the limit of {LONGEST_COMMENT:,} characters"
TOO_MANY_MOVES = f"the game has more than the limit of {MOST_MOVES:,} moves"
TOO_MANY_TAGS = f"the game has more than the limit of {MOST_TAGS:,} tags"
GAME_TOO_LONG = f"the game is longer than the limit of {LONGEST_GAME:,} characters"
TOO_MANY_WORDS = f"the game has more than the limit of {MOST_WORDS:,} words or nodes"
NESTED_TOO_DEEPLY = f"variations are nested deeper than the limit of {DEEPEST_NESTING:,}"
