"""What ``analyse`` does with a file of records."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeAlias

import abstract_games as ag
from abstract_games import records
from abstract_games.agents import ReviewedMove
from abstract_games.cli import options, output, replaying
from abstract_games.core.files import is_stream
from abstract_games.core.wording import counted

_Review: TypeAlias = Sequence[ReviewedMove[Any]]

_LONGEST_LINE = 6
_LEAST_SHOWN = 0.01
# Only a line of exactly this shape is taken for an earlier review's, and replaced.
_REMARK = re.compile(r"Review: (blunder|costliest move), -\d+%; better is \S+\.")


def review_file(
    file: Path,
    review: Callable[..., _Review],
    *,
    named: list[str] | None,
    write: bool,
    out: Path | None,
    html: Path | None,
    force: bool,
    top: int,
    json: bool,
) -> None:
    piped = str(file) == "-"
    if not piped:
        file.stat()  # a missing file is reported before any other is made
    if write and out:
        raise ag.GameError("give --write or --out, not both")
    if write and (piped or is_stream(file)):
        raise ag.GameError(f"{file} is no file to write back to; give --out")
    for name, path in (("--out", out), ("--html", html)):
        if path and not piped and path.is_file() and path.samefile(file):
            advice = "use --write" if path is out else "give the page another name"
            raise ag.GameError(f"{name} {path} is the record itself; {advice}")

    with ExitStack() as stack:
        # Claimed before it is read, so that a change made meanwhile is noticed and not undone.
        target = file if write else out
        commented = target and stack.enter_context(options.claim(target, force or write))
        page = html and stack.enter_context(options.claim(html, force))
        games = list(reading := replaying.reading_of(file, named))
        if not games and (commented or page):
            raise ag.GameError(f"{file} holds no games")
        if write and (losses := reading.notes.losses):
            raise ag.GameError(f"--write would lose {losses} from {file}; give --out")
        format = records.format_of(out) if out else reading.format
        if commented:
            records.dumps(games, format=format)  # refused now, and not after the work
        reviewed = list(zip(games, _reviews(games, review), strict=True))
        if commented:
            commented.replace(records.dumps((_commented(*it) for it in reviewed), format=format))
        if page:
            page.replace(records.to_html(games, reviews=[moves for _, moves in reviewed]))

    if json:
        output.say_json(
            [{"file": str(file), "number": n} | _data(*each) for n, each in enumerate(reviewed, 1)]
        )
        return
    for number, (record, moves) in enumerate(reviewed, 1):
        _say(f"{file}, game {number}", record, moves, top)
    if not games:
        output.say(f"{file} holds no games")


def _reviews(games: list[records.Record[Any]], review: Callable[..., _Review]) -> list[_Review]:
    reviews: list[_Review] = []
    earlier, total = 0, sum(len(record.moves) for record in games)
    with output.progress_bar("Reviewing", total) as show:

        def progress(done: int, _moves: int) -> None:
            show(earlier + done, total)

        for record in games:
            reviews.append(review(record, progress=progress))
            earlier += len(record.moves)
    return reviews


def _turning_points(moves: _Review) -> _Review:
    """The blunders or else the costliest move, the worst first."""
    ranked = sorted(moves, key=lambda each: -each.loss)
    blunders = [each for each in ranked if each.is_blunder]
    return blunders or [each for each in ranked[:1] if each.loss >= _LEAST_SHOWN]


def _commented(record: records.Record[Any], moves: _Review) -> records.Record[Any]:
    comments: dict[int, str | None] = {}
    for number, text in record.comments.items():
        kept = [line for line in text.split("\n") if not _REMARK.fullmatch(line)]
        comments[number] = "\n".join(kept) if kept else None
    for each in _turning_points(moves):
        kind = "blunder" if each.is_blunder else "costliest move"
        better = record.game.format_move(each.best)
        remark = f"Review: {kind}, -{each.loss:.0%}; better is {better}."
        own = comments.get(each.number)
        comments[each.number] = f"{own}\n{remark}" if own else remark
    return record.with_comments(comments)


def _data(record: records.Record[Any], moves: _Review) -> dict[str, object]:
    text = record.game.format_move
    return output.state_json(record.game, record.final_state) | {
        "result": record.result,
        "turning_points": sorted(each.number for each in _turning_points(moves)),
        "moves": [
            {
                "number": each.number,
                "turn": turn,
                "player": each.player.value,
                "move": text(each.move),
                "best": text(each.best),
                "line": list(map(text, each.line)),
                "loss": each.loss,
                "score_before": each.score_before,
                "score_after": each.score_after,
                "is_blunder": each.is_blunder,
            }
            for each, turn in zip(moves, record.turn_numbers(), strict=True)
        ],
    }


def _say(place: str, record: records.Record[Any], moves: _Review, top: int) -> None:
    game, turns = record.game, list(record.turn_numbers())
    length = counted(len(moves), "move")
    output.say(f"{place}: {game.name} ({game.rules}), {length}, result: {record.result}")
    points = _turning_points(moves)
    if points:
        output.say(f"  turn  {'by':10}{'move':8}  loss  {'player 1 expects':18}better")
    for each in sorted(points[:top], key=lambda each: each.number):
        swing = f"{each.score_before:4.0%} -> {each.score_after:.0%}"
        line = " ".join(map(game.format_move, each.line[:_LONGEST_LINE]))
        output.say(
            f"{turns[each.number - 1]:6}  {each.player!s:10}{game.format_move(each.move):8}"
            f"{each.loss:6.0%}  {swing:18}{line}"
        )
    first, second = (
        sum(each.is_blunder and each.player is player for each in moves) for player in ag.Player
    )
    shown = f"; the worst {top} are shown" if len(points) > top else ""
    output.say(f"  {counted(first, 'blunder')} by player 1, {second} by player 2{shown}")
