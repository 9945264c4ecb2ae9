"""The gomoku tools of the `parlour` command, one module each."""
