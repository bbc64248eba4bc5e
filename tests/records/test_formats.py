"""What holds for SGF, PGN and PDN alike."""

import io
import random
import tracemalloc
from collections import deque

import pytest

import abstract_games as ag
from abstract_games import records
from tests.support.scale import SCALE

SAMPLES = {
    "go": (
        "sgf",
        "(;GM[1]CA[UTF-8]SZ[5]KM[0.5]HA[2]PB[Zoë]RE[W+R]AB[aa:ab]TAG[Level:1]\n"
        ";W[cc]WL[3]C[a\nb\\]];B[dd](;W[];B[tt])(;W[ee]))\n",
    ),
    "hex": ("sgf", "(;GM[11]SZ[3]PB[Zoë];B[a2];W[swap-sides]\n;W[b2]C[so];B[resign])\n"),
    "chess": (
        "pgn",
        '[White "Zoë"]\n[Result "1-0"]\n[FEN "r3k3/6P1/8/8/8/8/8/4K2R w Kq - 0 7"]\n\n'
        "{a\nb} 7. O-O!? $14 (7. Rh8+ ; no\n) 7... O-O-O 8. g8=Q 1-0\n",
    ),
    "othello": ("pgn", '[Black "Zoë"]\n[Variant "Othello"]\n[Result "40-24"]\n1. F5 D6 2. C3\n'),
    "checkers": (
        "pdn",
        '[Black "Zoë"]\n[GameType "21"]\n[FEN "W:WK26,32:B6,14,22,K3-4"]\n1... 26x1 2. 3-7 *\n',
    ),
}
PIECES = [*'()[]{};:"\\$%*.-x+ \n09aBW²\0é', "1-0", "99999", "AB[", "swap", "pass", "\ufeff"]

pytestmark = pytest.mark.filterwarnings("ignore::abstract_games.records.RecordWarning")


def damaged(text, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        at, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        put = rng.choice(("", rng.choice(PIECES), text[other : other + rng.randrange(12)]))
        text = text[:at] + put + text[at + rng.choice((0, 0, 1, 5)) :]
    return text


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_refused_or_read_as_something_that_can_be_written(name):
    (format, text), rng, accepted = SAMPLES[name], random.Random(name), 0
    known = [records.loads(text, format=format)[0].game]
    for _ in range(150 * SCALE):
        broken = damaged(text, rng)
        try:
            games = records.loads(broken, known, format=format)
        except ag.RecordError:
            continue
        accepted += 1
        assert records.loads(records.dumps(games), known) == games, broken
        again = records.loads(records.dumps(games, format=format), known, format=format)
        facts = [[(it.start, it.moves, it.result) for it in each] for each in (games, again)]
        assert facts[0] == facts[1], broken
    assert accepted > 10


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, encoding, newline):
    format, text = SAMPLES[name]
    (path := tmp_path / f"two.{format.upper()}").write_text(text * 2, encoding, newline=newline)
    assert list(records.read(path)) == records.loads(text, format=format) * 2


@pytest.mark.parametrize("suffix", ["sgf", "hsgf", "pgn", "pdn"])
@pytest.mark.parametrize("opening", ["", "\n{Round 1\n(;)}\n"])
def test_our_own_format_opens_under_any_name(tmp_path, suffix, opening):
    (path := tmp_path / f"club.{suffix}").write_text(f'{opening}[Game "boop"]\n1. c3')
    assert [each.game.name for each in records.read(path)] == ["boop"]
    path.write_text("\n")
    assert list(records.read(path)) == []


@pytest.mark.parametrize("name", ["hex", "othello"])
def test_many_games_take_no_more_memory_than_a_few(name):
    format, text = SAMPLES[name]

    def peak(count):
        games = records.read(io.BytesIO(text.encode() * count), format=format)
        next(games)
        tracemalloc.start()
        try:
            deque(games, maxlen=0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(200) < peak(40) + 100_000


def test_an_unknown_format_or_default_game_is_refused_at_once():
    with pytest.raises(ag.GameError, match="the format is game, sgf, hsgf, pgn or pdn, not 'ggf'"):
        records.read("absent.pgn", format="ggf")
    with pytest.raises(ag.UnknownGameError):
        records.read("absent.pgn", default_game="otello")
