"""Standard algebraic notation for chess: ``Nf3``, ``O-O``, ``exd8=Q+``."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import abstract_games as ag

_KINDS = {"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"}
_TYPED = str.maketrans("♘♗♖♕♔♞♝♜♛♚–×:", "NBRQKNBRQK-xx", "♙♟")
_MOVE = re.compile(r"([PNBRQK]?)([a-h]?)([1-8]?)([-x]?)([a-h][1-8])[=/]?([NBRQnbrq]?)")
_CASTLING = re.compile("[Oo0]-[Oo0](-[Oo0])?")
_REMARKS = re.compile(r"(e\.p\.|ep)?[+#]{0,2}[!?]{0,2}\Z")
_OURS = re.compile("[a-h][1-8][a-h][1-8][qrbn]?")


class _Wanted(NamedTuple):
    kind: str
    sources: list[str]
    """Where the mover has pieces that fit what the word says."""
    target: str
    promotion: str = ""

    @property
    def texts(self) -> list[str]:
        return [source + self.target + self.promotion for source in self.sources]


def readings(game: Any, state: Any, word: str) -> Iterator[list[str]]:
    """Each legal move that the word fits. The letter case counts first, to tell ``b`` from ``B``.

    :raises IllegalMoveError: if it is in this notation, but fits none.
    """
    bare = _REMARKS.sub("", word.translate(_TYPED), count=1)
    is_ours, is_caseless = _OURS.fullmatch(bare.lower()), bare.islower() or bare.isupper()
    exact = _wanted(state.position, bare)
    recased = [bare.lower()] if is_ours else [bare.lower(), bare.capitalize()]
    refused: list[_Wanted] = []
    for spellings in ([bare], recased if is_caseless or is_ours or not exact else []):
        found = [exact if it == bare else _wanted(state.position, it) for it in spellings]
        wanted = list(filter(None, found))
        if texts := [text for each in wanted for text in _legal(state, each)]:
            yield from ([text] for text in texts)
            return
        refused += wanted
    if refused and not _OURS.fullmatch(word.lower()):
        raise _refusal(game, state, word, refused[0])


def _wanted(p: Any, word: str) -> _Wanted | None:
    if castling := _CASTLING.fullmatch(word):
        rank = "1" if p.mover is ag.Player.FIRST else "8"
        at_home = [it.name for it in p.my_kings if it.name == f"e{rank}"]
        return _Wanted("king", at_home, f"{'c' if castling[1] else 'g'}{rank}")
    if not (found := _MOVE.fullmatch(word)):
        return None
    letter, file, rank, mark, target, promotion = found.groups()
    if file and rank and not letter:
        takes_nothing = mark == "x" and target in (it.name for it in p.empty - p.en_passant)
        if takes_nothing:
            raise ag.NotationError(word, f"x marks a capture, but {target} is empty")
        return _Wanted("piece", [file + rank], target, promotion.lower())
    kind = _KINDS[letter or "P"]
    if kind == "pawn" and not file and mark != "x":
        file = target[0]
    squares = (cell.name for cell in getattr(p, f"my_{kind}s"))
    sources = [it for it in squares if file in ("", it[0]) and rank in ("", it[1])]
    return _Wanted(kind, sources, target, promotion.lower())


def _legal(state: Any, wanted: _Wanted) -> list[str]:
    arriving = (str(move) for move in state.legal_moves() if move.target == wanted.target)
    texts = wanted.texts
    return [text for text in arriving if text in texts]


def _refusal(game: Any, state: Any, word: str, wanted: _Wanted) -> ag.IllegalMoveError:
    """By the rule that stops a piece which could otherwise go there."""
    for text in wanted.texts:
        try:
            state.apply(game.parse_move(text))
        except ag.IllegalMoveError as error:
            if error.code != "not-its-move":
                return error
        except ag.NotationError:
            continue
    problem = f"no {wanted.kind} of yours can go to {wanted.target}"
    return ag.IllegalMoveError(state, word, "not-its-move", problem)


def written(game: Any, state: Any, move: Any) -> str:
    """A legal move in the shortest form that names it, as PGN has it."""
    after, p, source = state.apply(move), state.position, game.board.cell(move.source)
    is_mate = after.outcome is not None and after.outcome.winner is not None
    check = "#" if is_mate else "+" if game.in_check(after.position) else ""
    letter = next(it for it, kind in _KINDS.items() if source in getattr(p, f"my_{kind}s"))
    (file, rank), files_crossed = move.source, ord(move.target[0]) - ord(move.source[0])
    if letter == "K" and abs(files_crossed) == 2:
        return ("O-O" if files_crossed > 0 else "O-O-O") + check
    if letter == "P":
        promotion = str(move)[4:].upper()
        capture = f"{file}x" if files_crossed else ""
        return f"{capture}{move.target}{'=' if promotion else ''}{promotion}{check}"
    fellows = [cell.name for cell in getattr(p, f"my_{_KINDS[letter]}s") - source]
    rivals = _legal(state, _Wanted(_KINDS[letter], fellows, move.target)) if fellows else []
    origin = next(
        it for it in ("", file, rank, file + rank) if not any(it in r[:2] for r in rivals)
    )
    capture = "x" if game.board.cell(move.target) in p.occupied else ""
    return f"{letter}{origin}{capture}{move.target}{check}"
