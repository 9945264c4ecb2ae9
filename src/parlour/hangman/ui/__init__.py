"""Hangman on the full screen and in line mode."""
