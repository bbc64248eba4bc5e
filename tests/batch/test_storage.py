"""Arrays of states in files."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.lib import format as npy

import abstract_games as ag
from abstract_games.batch import StateArray, storage
from tests.support.positions import random_game
from tests.support.toys import FullHeap, HeapState

BOOP = ag.load("boop")
START = b"6/6/6/6/6/6 8,0 8,0 1 place"
FIELDS = {"format": 1, "game": "boop", "rules": "standard", "positions": [START]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "states.npz"


def test_what_is_saved_is_loaded(game, path):
    states = StateArray(game, random_game(game, 0)[1])
    for array in states, states[:0]:
        array.save(path)
        assert StateArray.load(path) == StateArray.load(str(path), game) == array


def test_parameters_are_kept(path):
    game = ag.load("hex", "no-swap", size=13)
    states = StateArray(game, random_game(game, 0)[1])
    states.save(path)
    assert StateArray.load(path) == states


def test_the_file_holds_notation_that_numpy_alone_can_read(tmp_path):
    StateArray(BOOP, [BOOP.initial_state()]).save(tmp_path / "plain")
    with np.load(tmp_path / "plain", allow_pickle=False) as file:
        assert {name: file[name].tolist() for name in file} == FIELDS


def test_the_snapshot_of_format_1_still_opens():
    states = StateArray.load(Path(__file__).with_name("format-1.snapshot.npz"))
    game = ag.load("highrise", "online")
    assert states == StateArray(game, [ag.play(game, moves) for moves in ("", "+g", "+g swap g-3")])


def test_a_game_that_is_not_installed_is_passed_in(path):
    states = StateArray(FullHeap(), [HeapState(5), HeapState(0, ag.Player.SECOND)])
    states.save(path)
    assert StateArray.load(path, FullHeap()) == states
    with pytest.raises(ag.GameError, match="no game named 'heap'"):
        StateArray.load(path)
    with pytest.raises(ag.GameError, match=r"it is of \('heap', 'standard'\), not \('boop'"):
        StateArray.load(path, BOOP)
    with pytest.raises(ag.MissingAbilityError, match=r"StateArray\.load needs a game"):
        StateArray.load(path, "heap")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 2}, "it has format 2, and this release reads 1"),
        ({"format": "1"}, "'format' cannot be <U1"),
        ({"format": None}, "no array 'format'"),
        ({"game": ["boop"]}, r"'game' cannot be <U4 of shape \(1,\)"),
        ({"game": "\x1b[2J"}, r"no game named '\\x1b"),
        ({"rules": "fast"}, "no rule set named 'fast'"),
        ({"positions": None}, "no array 'positions'"),
        ({"positions": [[1, 2]]}, "'positions' cannot be int64"),
        ({"positions": np.array([START], object)}, "Object arrays cannot be loaded"),
        ({"positions": [START, START.replace(b"8,0 1", b"9,0 1")]}, "row 1: "),
        ({"positions": [START, START, b""]}, "row 2: cannot read ''"),
        ({"positions": [b"\xff"]}, "row 0: .*utf-8"),
    ],
)
def test_a_wrong_file_is_refused_by_name(path, change, why):
    np.savez(path, **{name: each for name, each in (FIELDS | change).items() if each is not None})
    with pytest.raises(ag.GameError, match=rf"cannot load .*states\.npz: .*{why}"):
        StateArray.load(path)


@pytest.mark.parametrize(
    ("shape", "width", "why"),
    [
        ((10**15,), 1, "damaged"),
        ((1,), 10**9, "damaged"),
        ((3,), len(START), "damaged"),
    ],
)
def test_a_declared_size_is_not_trusted(path, shape, width, why):
    np.savez(path, format=1, game="boop", rules="standard")
    header = io.BytesIO()
    npy.write_array_header_1_0(
        header, {"descr": f"S{width}", "fortran_order": False, "shape": shape}
    )
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("positions.npy", header.getvalue() + START * 2)
    with pytest.raises(ag.GameError, match=why):
        StateArray.load(path)


@pytest.mark.parametrize("limit", ["MOST_ROWS", "LONGEST_TEXT", "MOST_BYTES"])
def test_a_file_past_a_limit_is_refused(path, monkeypatch, limit):
    np.savez_compressed(path, **FIELDS | {"positions": [START] * 10_000})
    monkeypatch.setattr(storage, limit, 20)
    with pytest.raises(ag.GameError, match="limit of 20"):
        StateArray.load(path)


def test_a_damaged_file_is_refused_or_reads_the_same(path):
    states = StateArray(BOOP, random_game(BOOP, 0)[1][:5])
    states.save(path)
    whole = path.read_bytes()
    for length in range(0, len(whole), 7):
        path.write_bytes(whole[:length])
        with pytest.raises(ag.GameError, match=r"damaged, or no \.npz file"):
            StateArray.load(path)
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        try:
            loaded = StateArray.load(path)
        except ag.GameError:
            continue
        assert loaded == states


def test_nothing_is_saved_that_could_not_be_loaded(path, monkeypatch):
    path.write_text("kept")
    monkeypatch.setattr(storage, "MOST_BYTES", 2 * len(START))
    with pytest.raises(ag.GameError, match="more than the limit"):
        StateArray.initial(BOOP, 3).save(path)
    assert path.read_text() == "kept"


def test_a_missing_file_or_folder_is_an_os_error(path):
    with pytest.raises(FileNotFoundError):
        StateArray.load(path)
    with pytest.raises(FileNotFoundError):
        StateArray.initial(BOOP, 1).save(path / "below")
