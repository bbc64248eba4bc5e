"""The project's checks. ``nox`` alone runs the five that CI does; ``nox -l`` lists them all."""

import re
import time
from pathlib import Path

import nox

nox.options.sessions = ["tests", "browser", "lint", "types", "docs"]
nox.options.default_venv_backend = "uv|virtualenv"

PROJECT = nox.project.load_toml("pyproject.toml")
# By default the files with the fewest tests would come last, and those are the slowest.
SHARING = ("--dist", "loadfile", "--no-loadscope-reorder")
PYTEST = ("pytest", "-n", "auto", "--maxprocesses", "4", *SHARING)


def install(session: nox.Session, *groups: str) -> None:
    """The package as users get it, built into a wheel, with every extra."""
    session.env["PYTHONDONTWRITEBYTECODE"] = None  # or each new process would compile every import
    session.install(".[all]", *nox.project.dependency_groups(PROJECT, *groups))


@nox.session
def tests(session: nox.Session) -> None:
    """The tests, the example plug-in's tests, and every example in the docs."""
    install(session, "test")
    session.install("--no-deps", "./examples/plugin")
    session.run(*PYTEST, *session.posargs)


@nox.session
def browser(session: nox.Session) -> None:
    """Games played by clicking, in Chromium."""
    install(session, "test")
    session.run(*PYTEST, "tests/browser", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Ruff on all code, and import-linter on the layers."""
    session.install(*nox.project.dependency_groups(PROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache", env={"PYTHONPATH": "src"})


@nox.session
def types(session: nox.Session) -> None:
    """Strict mypy on the source, and mypy and pyright on the usage files."""
    install(session, "types")
    session.run("mypy", "--strict")
    session.run("pyright")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into docs/_build."""
    install(session, "docs")
    session.run("sphinx-build", "-q", "-E", "-n", "-W", "docs", "docs/_build")


@nox.session
def api(session: nox.Session) -> None:
    """List what has gone or changed since a release: the latest tag, or the commit given."""
    session.install(*nox.project.dependency_groups(PROJECT, "api"))
    against = ["--against", *session.posargs] if session.posargs else []
    session.run("griffe", "check", "abstract_games", "--search", "src", *against)


@nox.session
def long(session: nox.Session) -> None:
    """The properties on fresh random examples, 30 times as many, or as many times as given."""
    install(session, "test")
    session.install("pgx", "./examples/plugin")
    scale = session.posargs[0] if session.posargs else "30"
    session.run(*PYTEST, "tests", "-m", "scaled", env={"TEST_SCALE": scale})


@nox.session
def fuzz(session: nox.Session) -> None:
    """Fresh random rules through the compiler, for 30 minutes or as many as given."""
    install(session, "test")
    end = time.monotonic() + 60 * float(session.posargs[0] if session.posargs else 30)
    test = "tests/compiler/test_fuzz.py::test_random_rules"
    while time.monotonic() < end:
        session.run("pytest", test, "--hypothesis-show-statistics", env={"TEST_SCALE": "5"})


@nox.session
def lowest(session: nox.Session) -> None:
    """The tests again, with the lowest version of each dependency that we declare."""
    extras = PROJECT["project"]["optional-dependencies"].values()
    declared = {*PROJECT["project"]["dependencies"], *(it for extra in extras for it in extra)}
    pins = [re.sub(r">=([^,]+).*", r"==\1", each) for each in sorted(declared) if ">=" in each]
    session.install(".[all]", *pins, *nox.project.dependency_groups(PROJECT, "test"))
    session.install("--no-deps", "./examples/plugin")
    # These take OpenSpiel's games for the truth. Old ones lack parameters, or have other rules.
    others = "random_games_agree", "other_games_agree", "a_random_game_agrees", "on_openspiel"
    session.run(*PYTEST, "-k", f"not ({' or '.join(others)})", *session.posargs)


@nox.session(venv_backend="venv")
def stable_baselines(session: nox.Session) -> None:
    """The manual's recipe for Stable-Baselines3, which needs PyTorch."""
    group = nox.project.dependency_groups(PROJECT, "stable-baselines")
    session.install(".[gymnasium,matches,testing]", *group)
    session.run("pytest", "tests/adapters/test_stable_baselines.py")


@nox.session
def mutation(session: nox.Session) -> None:
    """Change the rules code in small ways, and fail if a test misses a change that matters."""
    session.install("-e", ".[testing]", *nox.project.dependency_groups(PROJECT, "mutation"))
    session.run("python", "tools/mutation.py")


@nox.session
def compiler_mutation(session: nox.Session) -> None:
    """Change the compiler in 100 random small ways, or as many as given, and list what survives."""
    session.install("-e", ".[all]", *nox.project.dependency_groups(PROJECT, "test"))
    session.run("python", "tools/compiler_mutation.py", *session.posargs)


@nox.session
def benchmarks(session: nox.Session) -> None:
    """Run a script from benchmarks/ with its arguments, or else those for speed and memory."""
    install(session, "benchmarks")
    quick = [["interpreted"], ["compiled"], ["arrays"], ["record_files"]]
    for name, *arguments in [session.posargs] if session.posargs else quick:
        session.run("python", Path("benchmarks", name).with_suffix(".py"), *arguments)
