"""Gomoku on the full screen."""
