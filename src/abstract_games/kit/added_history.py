"""Public names on their way into the kit's own list."""

from abstract_games.kit.history import History as History
