import os
import sys

import pytest
from hypothesis import HealthCheck, settings

import abstract_games as ag
from tests.support.processes import ROOT
from tests.support.scale import SCALE, is_scaled

RULE_SETS = [(name, rules) for name in ("boop", "highrise") for rules in ag.rule_sets(name)]

settings.register_profile(
    "project",
    max_examples=30 * SCALE,
    derandomize=SCALE == 1,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("project")
os.environ.pop("FORCE_COLOR", None)


def pytest_collection_modifyitems(items):
    for item in items if SCALE > 1 else ():
        if isinstance(item, pytest.Function) and is_scaled(item.function):
            item.add_marker("scaled")


@pytest.fixture(params=RULE_SETS, ids="-".join)
def game(request):
    """Each of the five rule sets."""
    return ag.load(*request.param)


@pytest.fixture(params=["boop", "highrise"])
def default_game(request):
    """Each game under its default rules."""
    return ag.load(request.param)


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Install a package that has one module and one entry, for this process and its children."""
    site = tmp_path / "site"

    def install(name, source, module=None):
        module = module or f"plugged_{name}"
        info = site / f"{module}-1.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[abstract_games.games]\n{name} = {module}:entry\n")
        (site / f"{module}.py").write_text(f"from tests.support.toys import *\n{source}\n")
        monkeypatch.syspath_prepend(site)
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(site), str(ROOT)]))
        monkeypatch.delitem(sys.modules, module, raising=False)

    return install
