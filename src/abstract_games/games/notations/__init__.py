"""Players' notations that are too long to stand beside the rules of their games."""
