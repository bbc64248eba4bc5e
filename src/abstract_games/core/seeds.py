"""Seeds that mean the same on every machine and in every process."""

from __future__ import annotations

import hashlib
import secrets

from abstract_games.core.arguments import whole_number


def seed_or_entropy(seed: int | None) -> int:
    """The seed, 0 included, or a fresh one for ``None``."""
    # Few enough bits to come through JSON whole.
    return secrets.randbits(48) if seed is None else whole_number("seed", seed, least=None)


def derived_seed(*parts: int | str) -> int:
    """A 63-bit seed that is unrelated to those of any other parts."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1
