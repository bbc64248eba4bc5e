"""What the built-in games share. None of it is public, and none of it is a rule."""
