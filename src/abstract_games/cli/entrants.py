"""Agents by name, until the prompt takes them from their new home."""

from abstract_games.matches.naming import HELP, factory

__all__ = ["HELP", "factory"]
