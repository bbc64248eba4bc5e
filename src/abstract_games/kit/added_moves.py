"""Public names on their way into the kit's own list."""

from abstract_games.kit.along_rays import ray_moves as ray_moves
from abstract_games.kit.rays import Rays as Rays
