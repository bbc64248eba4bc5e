"""Public names for drawing."""

from abstract_games.kit.look import Region as Region
from abstract_games.render.look import Figure as Figure
