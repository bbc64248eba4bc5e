"""Write a game's rules once, on sets of cells, and get every ability of the built-in games."""

from abstract_games.evaluation.learned import Learned
from abstract_games.kit.along_rays import ray_moves
from abstract_games.kit.boards import Board, Pits, Points, Row
from abstract_games.kit.cells import Cell, Cells, Direction, Pairs
from abstract_games.kit.events import Changed, Ended, Moved, Placed, Played, Removed, report
from abstract_games.kit.game import Game
from abstract_games.kit.grids import (
    EAST,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    Grid,
    Hexagon,
    HexGrid,
)
from abstract_games.kit.history import History
from abstract_games.kit.look import Region
from abstract_games.kit.moves import (
    Conditions,
    Faults,
    MoveKind,
    Moves,
    Rule,
    cell_moves,
    column_moves,
    pair_moves,
    single_move,
    step_moves,
)
from abstract_games.kit.piles import Counts, Stacks
from abstract_games.kit.position import Event, Move, Position, replace
from abstract_games.kit.rays import Rays
from abstract_games.kit.settings import Parameter, parameter, parameters
from abstract_games.kit.state import State
from abstract_games.kit.symmetry import Symmetry
from abstract_games.kit.wall_moves import wall_moves
from abstract_games.kit.walls import Wall, Walls
from abstract_games.render.look import Figure, Look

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
