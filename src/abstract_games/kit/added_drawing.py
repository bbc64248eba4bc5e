"""Public names on their way into the kit's own list."""
