"""The laws in words, and what checking them reports."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import final

import attrs

LAWS: Mapping[str, str] = MappingProxyType(
    {
        "progress": "A state has legal moves if it has no outcome, and none if it has one.",
        "distinct-moves": "No legal move is listed twice, and no two are written alike.",
        "notation": "A move is written as one word, without []{}, that is not like a turn number.",
        "soundness": "A state applies each move that it lists.",
        "completeness": "A state refuses each move that it does not list, with IllegalMoveError.",
        "purity": "Nothing changes a state, and equal states list and apply moves alike.",
        "value": "States and moves compare and hash by value, are frozen, and copy and pickle.",
        "round-trip": "A state or a move, written and read again, is equal to itself.",
        "printing": "str() and repr() work on every state and move.",
        "validation": "parse_state takes only positions in which all the laws hold. It and"
        " parse_move refuse other text with a ValueError, such as NotationError.",
        "events": "Explainable: explain gives events for a legal move, and refuses others as apply"
        " does.",
        "picture": "Drawable: svg gives a well-formed svg element, and refuses moves as apply"
        " does.",
        "colours": "Colourable: the text_spans add up to str(state), each with a Player or None.",
        "summary": "Summarizable: summarize_moves gives lines of text until the game is over.",
        "clicks": "Clickable, ClickReading: the targets are those in the picture, pieces have an"
        " owner and a kind, and no legal move's clicks are another's, or the start of them.",
        "description": "Described: the game has a title, and describe gives paragraphs of text.",
        "reading": "Readable: each reading is a list of moves' texts, a move as it is written has"
        " no other legal reading, and a word is refused only with a ValueError.",
        "encoding": "Encodable: action indices and moves match one to one, the mask marks the legal"
        " ones, and an observation keeps to its shape and range.",
        "observation": "Encodable: observe shows the whole state, from the mover's side.",
        "observer": "Observable: observe_as equals observe for the mover, and shows the whole state"
        " to the other player from that player's side.",
        "symmetry": "Symmetric: it makes no difference whether a symmetry or a move comes first,"
        " and all images of a state have one outcome and one canonical form.",
        "evaluation": "Evaluable: evaluate is from 0 to 1, and the same for symmetric states.",
        "foresight": "Foreseeable: may_end_this_turn is true whenever the mover's turn can end the"
        " game.",
        "margin": "Scored: margin_of is from 1 to a million if somebody has won, and else 0. It is"
        " the same for symmetric states.",
        "kernel": "Compilable: the compiled kernel plays and observes as the state does, and its"
        " evaluate and may_end_this_turn keep the laws of evaluation and foresight.",
        "compiling": "kit.Game: the lowered and the compiled rules do what the written ones do.",
        "history": "kit.History: no position comes back after one that is_irreversible.",
    }
)


@final
@attrs.frozen
class LawReport:
    """What :func:`check_game` checked, having found no fault."""

    ran: tuple[str, ...]
    """The names of the laws that were checked."""
    skipped: Mapping[str, str] = attrs.field(hash=False)
    """The names of the others, each with the reason."""
    states: int
    """How many different states were reached by play and checked."""
    exhaustive: bool = attrs.field(default=False, kw_only=True)
    """Whether those are all the states that play can reach."""
    sampled: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    """The laws that an exhaustive check of a large game took in only some of the states."""

    def __str__(self) -> str:
        states = f"all {self.states:,} reachable" if self.exhaustive else f"{self.states:,}"
        lines = [f"{len(self.ran)} laws hold in {states} states: {', '.join(self.ran)}"]
        if self.sampled:
            lines.append(
                f"checked in a sample of them, which effort widens: {', '.join(self.sampled)}"
            )
        return "\n".join(lines + [f"skipped {law}: {why}" for law, why in self.skipped.items()])


class LawViolation(AssertionError):
    """A game broke a law. ``str()`` says how, with code that reaches the state at fault."""

    law: str
    """The law's name."""
    problem: str
    """What went wrong."""
    moves: tuple[object, ...]
    """A short way to the state at fault, from the initial state or one that :attr:`code` reads."""
    code: str
    """Python that plays those moves, given ``ag`` and ``game``, and leaves ``state``."""

    def __init__(self, law: str, problem: str, moves: tuple[object, ...], code: str) -> None:
        super().__init__(law, problem, moves, code)
        self.law = law
        self.problem = problem
        self.moves = moves
        self.code = code

    def __str__(self) -> str:
        code = "\n".join(f"    {line}" for line in self.code.splitlines())
        return (
            f"the law '{self.law}' is broken: {self.problem}\n"
            f"The law: {LAWS.get(self.law)}\nTo reach the state:\n{code}"
        )
