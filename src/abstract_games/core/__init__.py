"""What every game and tool shares. Nothing here imports from the rest of the package."""
