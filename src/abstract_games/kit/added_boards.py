"""Public names on their way into the kit's own list."""

from abstract_games.kit.grids import Hexagon as Hexagon
from abstract_games.kit.wall_moves import wall_moves as wall_moves
from abstract_games.kit.walls import Wall as Wall
from abstract_games.kit.walls import Walls as Walls
