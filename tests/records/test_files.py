"""No file is lost to a failed write, or to a second writer."""

import errno
import fcntl
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.core.files import Claim
from tests.support.processes import output_of, without


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.game"


@contextmanager
def files_limited_to(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_claim_changes_nothing_until_it_writes(path):
    with Claim(path):
        assert not path.exists()
    assert not list(path.parent.iterdir())
    path.write_text("old")
    with Claim(path) as claim:
        assert path.read_text() == "old"
        claim.append("one ")
        claim.append("two")
        assert path.read_text() == "one two"
        claim.replace(b"three")
    assert (path.read_text(), list(path.parent.iterdir())) == ("three", [path])
    with pytest.raises(FileExistsError):
        Claim(path, overwrite=False)


def test_a_file_has_one_claim_at_a_time_under_any_name(path):
    link = path.with_name("link")
    link.symlink_to(path)
    with Claim(path) as claim:
        for text in ("one", "two"):
            with pytest.raises(BlockingIOError, match=r"In use.*link"):
                Claim(link)
            claim.replace(text)
    with Claim(link) as claim:
        claim.replace("three")
    assert (link.is_symlink(), path.read_text()) == (True, "three")


def test_a_claim_ends_with_its_process(path):
    script = (
        "import os, sys; from abstract_games.core.files import Claim;"
        "claim = Claim(sys.argv[1]); claim.replace('one'); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -signal.SIGKILL
    Claim(path).close()
    assert (path.read_text(), list(path.parent.iterdir())) == ("one", [path])


@pytest.mark.parametrize("write", [Claim.append, Claim.replace])
def test_a_write_is_whole_or_has_no_effect(path, write):
    with Claim(path) as claim:
        claim.append("one ")
        with files_limited_to(10), pytest.raises(OSError, match=r"too large.*club\.game"):
            write(claim, "x" * 20)
        claim.append("two")
    assert (path.read_text(), list(path.parent.iterdir())) == ("one two", [path])


@pytest.mark.parametrize("write", [Claim.append, Claim.replace])
def test_what_another_program_wrote_meanwhile_is_kept(path, write):
    with Claim(path) as claim:
        claim.replace("one")
        path.write_text("edited")
        with pytest.raises(OSError, match="Changed by another program"):
            write(claim, "two")
    assert path.read_text() == "edited"


def test_a_full_device_fails_at_the_write():
    with Claim("/dev/full") as claim, pytest.raises(OSError, match=r"No space.*/dev/full"):
        claim.append("one")


@pytest.mark.parametrize(("name", "mode"), [("/dev/stdout", "a"), ("/dev/fd/1", "w")])
def test_redirected_output_is_added_to_and_not_replaced(path, name, mode):
    script = (
        "import abstract_games as ag; from abstract_games import records; print('before');"
        f"records.write(records.Record(ag.load('boop')), {name!r}); print('after')"
    )
    with path.open(mode) as output:
        print("earlier", file=output, flush=True)
        subprocess.run([sys.executable, "-c", script], stdout=output, check=True)
    game = records.dumps(records.Record(ag.load("boop")))
    assert path.read_text() == f"earlier\nbefore\n{game}after\n"


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_with_no_locks_is_written(path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, "no locks here")

    monkeypatch.setattr(fcntl, "flock", refuse)
    with Claim(path) as claim:
        claim.append("one ")
        claim.append("two")
    assert (path.read_text(), list(path.parent.iterdir())) == ("one two", [path])


def test_records_and_matches_need_no_fcntl_and_no_extra(path):
    script = f"""
import abstract_games as ag
from abstract_games import agents, records
path, random = {str(path)!r}, agents.RandomAgent
agents.play_match(ag.load("boop"), random, random, games=3, records=path)
records.write(list(records.read(path))[:2], path)
print(len(agents.read_match(path).games))
"""
    assert output_of(without("fcntl", "filelock", "loky", "psutil", "numpy") + script) == "2"


def test_without_locks_a_second_writer_is_still_noticed(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "filelock", None)
    with Claim(path) as one, Claim(path) as other:
        one.replace("one")
        with pytest.raises(OSError, match="Changed by another program"):
            other.replace("other")
    assert path.read_text() == "one"
