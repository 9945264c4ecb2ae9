"""The hangman tools of the `parlour` command."""
