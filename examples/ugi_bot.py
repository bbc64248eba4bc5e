"""A whole UGI engine for Connect Four, which uses nothing from this library.

It plays the open column that is nearest the middle. Write yours in any language, and try it:

    abstract-games match connect-four "ugi:python examples/ugi_bot.py" random --clock 5+0.1
"""

import sys

ROWS = 6
PREFERENCE = "dcebfag"

moves: list[str] = []
for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("id name Middle", "ugiok", sep="\n", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "startpos", *rest]:
            moves = rest[1:]  # after the word "moves"
        case ["position", *_]:
            sys.exit("this engine plays only from the usual start")
        case ["go", *_]:
            column = next(each for each in PREFERENCE if moves.count(each) < ROWS)
            print("bestmove", column, flush=True)
        case ["quit"]:
            break
