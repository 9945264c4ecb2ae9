"""One module for each kind of word list."""
