"""How long the property tests run. ``nox -s long`` raises it."""

import os

SCALE = int(os.environ.get("TEST_SCALE", "1"))
