"""Gomoku in line mode."""
