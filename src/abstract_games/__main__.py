"""``python -m abstract_games``."""

from abstract_games.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
