"""Resolves the names in signatures without a network, and still fails on one that is wrong."""

import builtins
import collections.abc
import concurrent.futures
import os
import random
import re
import typing
from typing import Any

from sphinx import addnodes

# Other libraries' names, and type variables, are shown as plain text.
_OUTSIDE = {name for module in (builtins, collections.abc, typing) for name in vars(module)} | {
    concurrent.futures.Executor.__name__,
    os.PathLike.__name__,
    random.Random.__name__,
}
_FOREIGN = re.compile(r"(np|numpy|spaces|gymnasium|hypothesis|starlette)\.|(NDArray|ArrayLike)$")
_TYPE_VARIABLES = {
    "G",
    "Given",
    "M",
    "M_co",
    "M_contra",
    "P",
    "Refused",
    "S",
    "S_contra",
    "T",
    "SquareName",
    "SiteName",
}
_GENERIC_SIGNATURES = {
    "abstract_games.play": (
        "(game: Game[M], moves: str | Iterable[M | str], start: State[M] | None = None)",
        "State[M]",
    ),
    "abstract_games.reachable": ("(state: State[M])", "Iterator[State[M]]"),
    "abstract_games.turns": ("(state: State[M])", "Iterator[tuple[tuple[M, ...], State[M]]]"),
}


def resolve(app: Any, env: Any, node: Any, content: Any) -> Any:
    """Link a name from a private module to the public place where it is documented."""
    target = node["reftarget"]
    name = target.rpartition(".")[2]
    if node["refdomain"] != "py":
        return None
    if _FOREIGN.match(target) or name in _OUTSIDE or name in _TYPE_VARIABLES:
        return content
    domain = env.get_domain("py")
    found = [
        full
        for full, entry in domain.objects.items()
        if full.endswith(f".{target}") and not entry.aliased
    ]
    if len(found) != 1:
        return None
    return domain.resolve_xref(env, node["refdoc"], app.builder, "obj", found[0], node, content)


def prefer_protocols(_app: Any, doctree: Any) -> None:
    """Outside the kit, a bare ``Game`` or ``State`` is the protocol and not the kit's class."""
    for node in doctree.findall(addnodes.pending_xref):
        is_shared = node["refdomain"] == "py" and node["reftarget"] in ("Game", "State", "Symmetry")
        if is_shared and node.get("py:module") != "abstract_games.kit":
            node["reftarget"] = f"abstract_games.{node['reftarget']}"


def plain_signature(_app: Any, _what: str, name: str, *_details: Any) -> tuple[str, str] | None:
    """Hide private constructors, and show the protocols that private typing helpers stand for."""
    if name.endswith(("BoopState", "HighriseState")):
        return "", ""
    return _GENERIC_SIGNATURES.get(name)


def setup(app: Any) -> dict[str, bool]:
    app.connect("doctree-read", prefer_protocols)
    app.connect("missing-reference", resolve)
    app.connect("autodoc-process-signature", plain_signature)
    return {"parallel_read_safe": True}
