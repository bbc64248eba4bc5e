"""Making a small search do all that a large one does."""

import pytest

from abstract_games.search.solving import margins, transpositions, window_prover


@pytest.fixture(params=["roomy", "cramped"])
def any_memory(request, monkeypatch):
    """Cramped, it pauses all the time, uses threads and symmetries, and outgrows its arrays."""
    if request.param == "cramped":
        small = {"_SLICE": 50, "_SLICES_ALONE": 0, "_FIRST_ENTRIES": 2, "_FIRST_ROWS": 2}
        for name, value in {**small, "_MOST_ASYMMETRY": 99}.items():
            monkeypatch.setattr(window_prover, name, value)
        monkeypatch.setattr(transpositions, "MOST_BYTES", 5000)
        monkeypatch.setattr(margins, "_MOST_REMEMBERED", 50)
