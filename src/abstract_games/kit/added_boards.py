"""Public names on their way into the kit's own list."""

from abstract_games.kit.grids import Hexagon as Hexagon
