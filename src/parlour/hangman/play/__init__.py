"""The flow of each way to play hangman, and its results."""
