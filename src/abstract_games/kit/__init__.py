"""Write a game's rules once, on sets of cells, and get every ability of the built-in games."""

from abstract_games.evaluation.learned import Learned
from abstract_games.kit.along_rays import ray_moves
from abstract_games.kit.grids import Hexagon
from abstract_games.kit.history import History
from abstract_games.kit.look import Region
from abstract_games.kit.rays import Rays
from abstract_games.kit.wall_moves import wall_moves
from abstract_games.kit.walls import Wall, Walls
from abstract_games.render.look import Figure

__all__ = [
    "EAST",
    "NORTH",
    "NORTH_EAST",
    "NORTH_WEST",
    "SOUTH",
    "SOUTH_EAST",
    "SOUTH_WEST",
    "WEST",
    "Board",
    "Cell",
    "Cells",
    "Changed",
    "Conditions",
    "Counts",
    "Direction",
    "Ended",
    "Event",
    "Faults",
    "Figure",
    "Game",
    "Grid",
    "HexGrid",
    "Hexagon",
    "History",
    "Learned",
    "Look",
    "Move",
    "MoveKind",
    "Moved",
    "Moves",
    "Pairs",
    "Parameter",
    "Pits",
    "Placed",
    "Played",
    "Points",
    "Position",
    "Rays",
    "Region",
    "Removed",
    "Row",
    "Rule",
    "Stacks",
    "State",
    "Symmetry",
    "Wall",
    "Walls",
    "cell_moves",
    "column_moves",
    "pair_moves",
    "parameter",
    "parameters",
    "ray_moves",
    "replace",
    "report",
    "single_move",
    "step_moves",
    "wall_moves",
]
