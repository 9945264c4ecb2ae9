"""The menu of everything that `parlour` opens with."""
