"""A learned evaluation, and its file."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast, final

import attrs

from abstract_games.core.abilities import Encodable, require_ability
from abstract_games.core.errors import GameError
from abstract_games.core.files import replacing
from abstract_games.core.kernel import SCORES, result_of
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import printable, quoted
from abstract_games.evaluation.network import (
    Network,
    interpreter,
)
from abstract_games.evaluation.parts import read_network, read_numbers, read_policy
from abstract_games.evaluation.policy import Policy
from abstract_games.evaluation.policy import interpreter as policy_interpreter

FORMAT = "abstract-games evaluation"
VERSION = 2
MOST_BYTES = 16 << 20
MOST_ENTRIES = 1 << 16


@final
@attrs.frozen(slots=False, init=False)
class Evaluation:
    """What :func:`~abstract_games.agents.train` has learned about one game under one set of rules.

    That is a *value*, which judges states, or a *policy*, which ranks moves, or both. Get one from
    training or from :meth:`load`. Using it needs no extra.
    """

    game: str
    """The game's name."""
    rules: str
    """Its rule set and parameters."""
    _observation_shape: tuple[int, ...] = attrs.field(repr=False)
    _observation_version: int = attrs.field(repr=False)
    _network: Network | None = attrs.field(repr=False, hash=False)
    _policy: Policy | None = attrs.field(repr=False, hash=False)

    def __init__(self) -> None:
        raise TypeError("an Evaluation comes from agents.train or from Evaluation.load")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Evaluation:
        """Read a file that training or :meth:`save` wrote.

        :raises GameError: if it is no evaluation, is damaged, is too new, or is over 16 MB.
        :raises OSError: if it cannot be read.
        """
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        try:
            return _read(content)
        except GameError as error:
            raise GameError(f"{printable(str(path))}: {error}") from None

    @property
    def has_value(self) -> bool:
        """Whether it can :meth:`evaluate`. If not, a search plays games out."""
        return self._network is not None

    @property
    def has_policy(self) -> bool:
        """Whether it has learned which moves are likely. If not, all :meth:`priors` are equal."""
        return self._policy is not None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as JSON. A file that is there is replaced only once the new one is whole.

        :raises OSError: if it cannot be written.
        """
        with replacing(Path(path)) as file:
            file.write(json_of(self))

    def check(self, game: Game[M]) -> None:
        """Make sure that it was learned for this game.

        :raises GameError: if the game, its rule set, its parameters or its observations differ.
        """
        if (game.name, game.rules) != (self.game, self.rules):
            raise GameError(
                f"the evaluation was learned for {printable(self.game)} ({printable(self.rules)}),"
                f" not for {game.name} ({game.rules})"
            )
        require_ability(game, Encodable, "a learned evaluation")
        encodable = cast("Encodable[M]", game)
        theirs = tuple(encodable.observation_shape), encodable.observation_version
        if theirs != (self._observation_shape, self._observation_version):
            raise GameError(
                f"the evaluation reads observations of shape {self._observation_shape}, version"
                f" {self._observation_version}, but those of {game.name} have shape {theirs[0]},"
                f" version {theirs[1]}; train it again"
            )
        if self._policy and len(self._policy.actions) != encodable.action_count:
            raise GameError(
                f"the evaluation knows {len(self._policy.actions)} moves, but {game.name} has"
                f" {encodable.action_count}; train it again"
            )

    def evaluate(self, game: Game[M], state: State[M]) -> float:
        """A guess at player 1's score, from 0 to 1; exact if the game is over.

        :raises GameError: as :meth:`check` does, if the state is of another game, or if there is
            no value.
        """
        return self._guesser(game)(state)

    def _guesser(self, game: Game[M]) -> Callable[[State[M]], float]:
        checked, guess = vars(self).get("_last_used", (None, None))
        if game is not checked:
            self.check(game)
            if self._network is None:
                raise GameError(f"the evaluation of {self.game} has a policy, but no value")
            guess = partial(self._guess, cast("Encodable[M]", game))
            if getattr(game, "_observes_in_machine_code", False):
                guess = partial(self._guess_in_machine_code, cast("Any", game)._observed)
            vars(self)["_last_used"] = game, guess
        return guess  # type: ignore[no-any-return]

    @cached_property
    def _guess_in_machine_code(self) -> Callable[..., float]:
        from abstract_games.evaluation.machine_code import guesser

        assert self._network
        return guesser(self._network)

    def _guess(self, game: Encodable[M], state: State[M]) -> float:
        observation = game.observe(state)
        if state.outcome is not None:
            return SCORES[result_of(state.outcome)]
        if state.to_move is Player.FIRST:
            return self._movers_score(observation, 0)
        return 1 - self._movers_score(observation, 1)

    def priors(self, game: Game[M], state: State[M]) -> dict[M, float]:
        """For each legal move, in their order, a guess at the chance that it is the best.

        :raises GameError: as :meth:`check` does, or if the state is of another game.
        """
        encodable = self._checked(game)
        observation, moves = encodable.observe(state), state.legal_moves()
        if self._policy is None or not moves:
            return {move: 1 / len(moves) for move in moves}
        seat = int(state.to_move is Player.SECOND)
        priors = self._priors(observation, seat, map(encodable.action_index, moves))
        return dict(zip(moves, priors, strict=True))

    def _checked(self, game: Game[M]) -> Encodable[M]:
        if game is not vars(self).get("_checked_game"):
            self.check(game)
            vars(self)["_checked_game"] = game
        return cast("Encodable[M]", game)

    @cached_property
    def _movers_score(self) -> Callable[[Sequence[int], int], float]:
        assert self._network
        return interpreter(self._network)

    @cached_property
    def _priors(self) -> Callable[[Sequence[int], int, Iterable[int]], list[float]]:
        assert self._policy
        return policy_interpreter(self._policy)

    def __reduce__(self) -> tuple[object, ...]:
        return assembled, attrs.astuple(self, recurse=False)


def assembled(
    game: str,
    rules: str,
    shape: tuple[int, ...],
    version: int,
    network: Network | None,
    policy: Policy | None = None,
) -> Evaluation:
    """The constructor, kept out of the class since a network is nobody else's business."""
    evaluation: Any = object.__new__(Evaluation)
    evaluation.__attrs_init__(game, rules, shape, version, network, policy)
    return cast("Evaluation", evaluation)


def json_of(evaluation: Evaluation) -> str:
    """The text of its file."""
    game, rules, shape, version, network, policy = attrs.astuple(evaluation, recurse=False)
    about = {"format": FORMAT, "version": VERSION, "game": game, "rules": rules}
    data = about | {"observation": {"shape": shape, "version": version}}
    if network:
        data |= attrs.asdict(network)
    if policy:
        data["policy"] = attrs.asdict(policy)
    return json.dumps(data, separators=(",", ":")) + "\n"


def _read(content: bytes) -> Evaluation:
    if len(content) > MOST_BYTES:
        raise GameError(f"an evaluation has at most {MOST_BYTES >> 20} MB")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise GameError("it is not an evaluation, or is cut off: it is not valid JSON") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise GameError("it is not an evaluation; `abstract-games train` makes one")
    if data.get("version") not in range(1, VERSION + 1):
        raise GameError(
            f"the evaluation has version {quoted(data.get('version'))}, and this release reads"
            f" versions up to {VERSION}"
        )
    try:
        return _evaluation(data)
    except KeyError as error:
        raise GameError(f"the evaluation is damaged: it lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise GameError(f"the evaluation is damaged: {error}") from None


def _evaluation(data: dict[str, Any]) -> Evaluation:
    if not isinstance(data["game"], str) or not isinstance(data["rules"], str):
        raise ValueError("the game and its rules must be text")
    shape = read_numbers("shape", data["observation"]["shape"], None, 1, MOST_ENTRIES)
    if len(shape) > 8 or math.prod(shape) > MOST_ENTRIES:
        raise ValueError(f"an observation has at most 8 axes and {MOST_ENTRIES} entries")
    entries = math.prod(shape)
    policy = read_policy(data["policy"], entries) if "policy" in data else None
    network = read_network(data, entries) if "filters" in data or not policy else None
    (version,) = read_numbers("the observation's version", [data["observation"]["version"]], 1)
    return assembled(data["game"], data["rules"], shape, version, network, policy)
