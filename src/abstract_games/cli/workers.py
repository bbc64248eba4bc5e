"""Processes that play games for a command, and never outlive it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import partial
from typing import Annotated, ParamSpec, TypeVar

import typer

from abstract_games.cli import output
from abstract_games.cli.stopping import undisturbed
from abstract_games.core.extras import require_extra
from abstract_games.matches import processes

P = ParamSpec("P")
T = TypeVar("T")

_worker_lifetime = ExitStack()

Workers = Annotated[int, typer.Option(min=1, max=1024, help="How many processes play.")]


@contextmanager
def playing_on(workers: int, for_a_script: bool) -> Iterator[Executor | None]:
    """The executor, if one is needed. For a script, what agents print goes to standard error."""
    with redirect_stdout(sys.stderr if for_a_script else sys.stdout), ExitStack() as stack:
        yield None if workers == 1 else stack.enter_context(_Pool(workers, for_a_script))


class _Pool(Executor):
    def __init__(self, workers: int, for_a_script: bool) -> None:
        require_extra("matches", "--workers")
        import loky

        self._group = processes.Group()
        with processes.starting_members():
            self._loky: Executor = loky.ProcessPoolExecutor(
                workers, initializer=_set_up_worker, initargs=(self._group.id, for_a_script)
            )

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with processes.starting_members():  # this is where a worker starts
            future = self._loky.submit(fn, *args, **kwargs)
        # As it kills its workers, loky fails the cancelled futures too, and trips over them.
        future.set_exception = partial(_fail, future)  # type: ignore[method-assign]
        return future

    def __exit__(self, *_: object) -> None:
        with undisturbed():
            self._loky.shutdown(kill_workers=True)  # type: ignore[call-arg]
            self._group.close()


def _fail(future: Future[T], exception: BaseException | None) -> None:
    with suppress(InvalidStateError):
        Future.set_exception(future, exception)


def _set_up_worker(group: int | None, for_a_script: bool) -> None:
    processes.join(group)
    sys.stdout = sys.stderr if for_a_script else sys.stdout
    _worker_lifetime.enter_context(output.library_notices())
