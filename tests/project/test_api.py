"""The promises about the package as a whole."""

import inspect
import re
from pathlib import Path

import pytest

import abstract_games as ag
from abstract_games import records
from tests.project import public_api
from tests.support.processes import python, without


def test_any_is_only_for_games_named_at_run_time():
    with_any = {path for path, types in public_api.signatures() if re.search(r"\bAny\b", types)}
    assert with_any == {
        "abstract_games.load",
        "abstract_games.records.read",
        "abstract_games.records.loads",
        "abstract_games.agents.Agent.choose",  # each agent may name its own game's classes
        "abstract_games.agents.read_match",
        "abstract_games.agents.read_tournament",
        "abstract_games.batch.StateArray.load",
        "abstract_games.web.create_app",
        "abstract_games.web.serve",
    }


def test_every_public_name_has_a_docstring():
    for path, value in public_api.public_objects():
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__doc__, path
        if inspect.isclass(value):
            for name, (member, _) in public_api.members(value).items():
                if name[0] != "_" and (inspect.isfunction(member) or isinstance(member, property)):
                    assert member.__doc__, f"{path}.{name}"


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("othello", 90),
        *((name, 100) for name in ("connect_four", "hex")),
        *((name, 120) for name in ("breakthrough", "nine_mens_morris")),
        ("kalah", 125),
    ],
)
def test_a_classic_is_short_and_uses_only_what_any_author_can(name, most):
    text = (Path(ag.__file__).parent / "games" / f"{name}.py").read_text(encoding="utf-8")
    assert len(text.splitlines()) <= most
    assert re.findall("^(?:from|import) .*", text, re.MULTILINE) == [
        "import abstract_games as ag",
        "from abstract_games import kit",
    ]
    assert not re.search(r"\._[a-z]", text)


@pytest.mark.parametrize(
    ("module", "missing", "extra"),
    [
        ("batch", "numba", "fast"),
        ("testing", "hypothesis", "testing"),
        ("adapters.pettingzoo", "pettingzoo", "pettingzoo"),
        ("adapters.openspiel", "pyspiel", "openspiel"),
        ("adapters.gymnasium", "gymnasium", "gymnasium"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(module, missing, extra):
    done = python("-c", f"{without(missing)}import abstract_games.{module}")
    assert f"[{extra}]" in done.stderr.splitlines()[-1]


def test_records_stored_by_each_release_still_open_whole():
    path = Path(__file__).with_name("format-1.snapshot.game")
    games = list(records.read(path))
    assert len(games) == 6
    assert records.dumps(games) == path.read_text(encoding="utf-8")
