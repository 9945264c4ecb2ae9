"""Word lists: reading them, filtering them, and the built-in packs."""
