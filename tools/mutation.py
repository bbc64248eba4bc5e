"""Run mutmut, and fail unless each surviving mutant is listed as changing no behaviour."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

EQUIVALENT = Path(__file__).with_name("equivalent_mutants.txt")
CAUGHT = {"killed", "timeout", "segfault"}
# Classes and lists of moves are made before mutmut switches a mutant on. may_end is only a hint.
NOT_RULES = re.compile(
    r"(ǁ__init_subclass__|ǁmoves|ǁlimits|_on_one_site|_on_two_sites|ǁmay_end)__mutmut"
)
# A cast's type is for the type checker, and zip's strictness guards against a bug only.
NOT_BEHAVIOUR = re.compile(r"""cast\(("[^"]*"|None)|strict=\w+""")


def mutmut(*arguments: str) -> str:
    command = [sys.executable, "-m", "mutmut", *arguments]
    env = os.environ | {"ABSTRACT_GAMES_NO_COMPILE": "1"}  # a mutant exists only as written
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=env).stdout


def described(mutant: str) -> str | None:
    """By its function and its new code, which stay the same while mutmut's numbers shift."""
    diff = mutmut("show", mutant).splitlines()
    old, new = (
        " ".join(line[1:].strip() for line in diff if line[:1] == sign != line[1:2])
        for sign in "-+"
    )
    if NOT_BEHAVIOUR.sub("", old) == NOT_BEHAVIOUR.sub("", new):
        return None
    function = re.sub(r"^abstract_games\.games\.|\bx[_ǁ]|__mutmut_\d+$", "", mutant)
    return f"{function.replace('ǁ', '.')}: {new or 'a line removed'}"


def main() -> int:
    shutil.rmtree("mutants", ignore_errors=True)
    mutmut("run")
    results = dict(
        re.findall(r"^\s*(\S+): (.+)$", mutmut("results", "--all", "true"), re.MULTILINE)
    )
    results = {name: result for name, result in results.items() if not NOT_RULES.search(name)}
    print(f"{len(results)} mutants: {dict(Counter(results.values()))}")
    missed = [name for name, result in results.items() if result not in CAUGHT]
    survivors = set(filter(None, map(described, missed)))
    lines = EQUIVALENT.read_text(encoding="utf-8").splitlines()
    listed = {line for line in lines if line and not line.startswith("#")}
    for line in sorted(survivors ^ listed):
        print("not caught:" if line in survivors else "listed, but no longer survives:", line)
    return int(survivors != listed or not results)


if __name__ == "__main__":
    sys.exit(main())
