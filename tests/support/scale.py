"""How long the property tests run. ``nox -s long`` raises it."""

import inspect
import os
import re

SCALE = int(os.environ.get("TEST_SCALE", "1"))


def is_scaled(test):
    """Whether a long run changes a test, by its own text or that of a helper in its file."""
    if hasattr(test, "hypothesis"):
        return True
    test = inspect.unwrap(test)
    named = map(test.__globals__.get, test.__code__.co_names)
    helpers = (it for it in named if inspect.isfunction(it) and it.__module__ == test.__module__)
    text = "".join(map(inspect.getsource, [test, *helpers]))
    return bool(re.search(r"SCALE|check_briefly", text))
