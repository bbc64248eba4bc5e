"""A timed agent's own process, which can be stopped whatever the agent is doing."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, Generic

from abstract_games.core.agents import Agent
from abstract_games.core.clocks import TimeLeft
from abstract_games.core.extras import has_extra, require_extra
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.matches import processes
from abstract_games.matches.engines import Resigned
from abstract_games.matches.seats import Forfeit, Seat

MAKING_SECONDS = 300
CLOSING_SECONDS = 10
_STOPPING_SECONDS = 1
_COMPILING, _SECONDS_BETWEEN_LOOKS = "compiling", 0.2

_starting = threading.Lock()


class Host(Generic[M]):
    """A :class:`Seat` in another process, for one game after another. Moves travel as text."""

    def __init__(self, factory: Callable[[int], Agent[M]], game: Game[M]) -> None:
        self.is_alive = False
        self.grace = 0.0
        """Seconds over the limit that a move may take. With any, compiling is not counted."""
        self._game, self._moves_sent = game, 0
        seat, can_fork = Seat(factory, game), "fork" in multiprocessing.get_all_start_methods()
        if has_extra("matches") or not can_fork:
            require_extra("matches", "a clock or a time limit")
            import cloudpickle
            from loky.backend import get_context

            # A fresh interpreter is safer, since a fork inherits no library's threads. But only a
            # fork can hand over what cannot be pickled, such as an open database.
            try:
                self._start(get_context("loky"), cloudpickle.dumps((seat, game)))
                return
            except Exception:
                if not can_fork:
                    raise
        self._start(multiprocessing.get_context("fork"), (seat, game))

    def begin(self, seed: int, start: State[M]) -> None:
        self._moves_sent = 0
        try:
            self._ask(("begin", seed, self._game.format_state(start)), MAKING_SECONDS)
        except TimeoutError:
            raise Forfeit(f"was not ready after {MAKING_SECONDS} s") from None

    def play(
        self, moves: Sequence[M], state: State[M], time: TimeLeft | None
    ) -> tuple[M, State[M]]:
        assert time
        news = [self._game.format_move(move) for move in moves[self._moves_sent :]]
        self._moves_sent = len(moves)
        try:
            text = self._ask(("play", news, time, bool(self.grace)), time.allowed + self.grace)
        except TimeoutError:
            raise Forfeit("ran out of time") from None
        move = self._game.parse_move(text)
        return move, state.apply(move)

    def end(self) -> None:
        if self.is_alive:
            with suppress(TimeoutError, Forfeit):
                self._ask(("end",), CLOSING_SECONDS)

    def close(self) -> None:
        self.is_alive = False
        self._group.close()
        if self._process.is_alive():
            # It may not have joined the group yet, and loky's processes have no method kill.
            os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            self._process.join()
        self._pipe.close()

    def _start(self, context: Any, cargo: bytes | tuple[Seat[M], Game[M]]) -> None:
        self._group = processes.Group()
        with _starting, _as_no_daemon():
            self._pipe, theirs = multiprocessing.Pipe()
            arguments = theirs, self._group.id, cargo, sys.stdout is sys.stderr
            self._process = context.Process(target=_serve, args=arguments, daemon=True)
            try:
                with theirs, processes.starting_members():
                    self._process.start()
            except BaseException:
                self.close()
                raise
        try:
            self._answer(MAKING_SECONDS)
        except BaseException:
            self.close()
            raise
        self.is_alive = True

    def _ask(self, request: tuple[object, ...], seconds: float) -> Any:
        with suppress(OSError):  # if it has died, waiting for the answer says how
            self._pipe.send(request)
        try:
            return self._answer(seconds)
        except (TimeoutError, KeyboardInterrupt):
            self._stop()
            raise

    def _answer(self, seconds: float) -> Any:
        while self._pipe.poll(seconds):
            try:
                kind, value = self._pipe.recv()
            except (EOFError, OSError):
                self._process.join(_STOPPING_SECONDS)
                self.close()
                deed = f"crashed: its process {processes.ending(self._process.exitcode)}"
                raise Forfeit(deed, "There is none, as the process ended at once.") from None
            if kind == "raised":
                raise value
            if kind != _COMPILING:
                return value
        raise TimeoutError

    def _stop(self) -> None:
        """An agent that is running Python is interrupted, so it can be closed. Others die."""
        self.is_alive = False
        self._process.terminate()
        with suppress(EOFError, OSError):
            while not self.is_alive and self._pipe.poll(_STOPPING_SECONDS):
                if self._pipe.recv()[0] == _COMPILING:
                    break
                self.is_alive = True
        if not self.is_alive:
            self.close()


@contextmanager
def _as_no_daemon() -> Iterator[None]:
    """A daemon, such as a Dask worker, may start no process, lest that outlive it. Ours cannot."""
    this = multiprocessing.current_process()
    was_daemon, this.daemon = this.daemon, False
    try:
        yield
    finally:
        this.daemon = was_daemon


def _serve(
    pipe: Any, group: int | None, cargo: bytes | tuple[Seat[M], Game[M]], prints_to_stderr: bool
) -> None:
    processes.join(group)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    multiprocessing.current_process().daemon = False  # the agent may start processes too
    sys.stdout = sys.stderr if prints_to_stderr else sys.stdout
    try:
        seat, game = pickle.loads(cargo) if isinstance(cargo, bytes) else cargo
    except Exception as error:
        pipe.send(("raised", pickle.UnpicklingError(quoted(error))))
        return
    answer: tuple[str, object] = "done", None
    with suppress(EOFError, OSError):
        while True:
            sys.stdout.flush()
            pipe.send(answer)
            request, answer = pipe.recv(), ("done", None)
            try:
                match request:
                    case "begin", seed, position:
                        state, moves = game.parse_state(position), []
                        seat.begin(seed, state)
                    case "play", news, time_left, is_warming_up:
                        for move in map(game.parse_move, news):
                            state = state.apply(move)
                            moves.append(move)
                        with _reporting_compiles(pipe) if is_warming_up else nullcontext():
                            move, _ = seat.play(moves, state, time_left)
                        answer = "done", game.format_move(move)
                    case _:
                        seat.end()
            except (Forfeit, Resigned) as error:
                answer = "raised", error
            except KeyboardInterrupt:
                answer = "raised", KeyboardInterrupt()
            except Exception as error:  # the game's own fault, which may not be picklable
                answer = "raised", RuntimeError(quoted(error))


@contextmanager
def _reporting_compiles(pipe: Any) -> Iterator[None]:
    """Each report that Numba is at work starts the referee's wait anew."""
    done, agents_thread = threading.Event(), threading.get_ident()

    def watch() -> None:
        while not done.wait(_SECONDS_BETWEEN_LOOKS):
            stack = traceback.walk_stack(sys._current_frames()[agents_thread])
            if any(f.f_globals.get("__name__", "").startswith("numba.core.") for f, _ in stack):
                pipe.send((_COMPILING, None))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
