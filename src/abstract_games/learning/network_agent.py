"""An agent that searches with a network of your own."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar, final

from abstract_games.core.agents import choices, generator
from abstract_games.core.extras import require_extra
from abstract_games.core.protocols import Game, State

if TYPE_CHECKING:
    from abstract_games.batch import Evaluator

T = TypeVar("T")


@final
class NetworkAgent:
    """Plays the action that :func:`abstract_games.batch.search` finds with an evaluator.

    ``partial(NetworkAgent, evaluator)`` is a factory for matches. The settings are the search's.

    :param seed: the same seed gives the same sequence of choices.
    :raises MissingExtraError: without the extra ``fast``.
    :raises TypeError: if an argument has the wrong type.
    :raises ValueError: if a number is out of range.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        seed: int | None = None,
        *,
        simulations: int = 64,
        considered: int | None = None,
        noise: float = 1.0,
    ) -> None:
        require_extra("fast", "NetworkAgent")
        from abstract_games.batch.gumbel import checked_settings

        self._evaluator, self._rng = evaluator, generator(seed)
        self._simulations, self._considered, self._noise = checked_settings(
            evaluator, simulations, considered, noise
        )

    def choose(self, game: Game[T], state: State[T]) -> T:
        """The move that the search picks.

        :raises GameError: if the game is over, or the evaluator's answer is unusable.
        :raises MissingAbilityError: if the game has no kernel.
        """
        from abstract_games import batch
        from abstract_games.compiler.machine.drivers import compilable

        states = batch.StateArray(compilable(game, "NetworkAgent"), [state])
        if len(moves := choices(state)) == 1:
            return moves[0]
        found = batch.search(
            states,
            self._evaluator,
            simulations=self._simulations,
            seed=self._rng.getrandbits(48),
            considered=self._considered,
            noise=self._noise,
        )
        return states.game.move_at(int(found.action[0]))

    def __repr__(self) -> str:
        return f"NetworkAgent(simulations={self._simulations})"
