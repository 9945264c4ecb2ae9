"""Guess the word."""
