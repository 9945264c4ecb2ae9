"""Programs against programs: the protocols, the referee and its statistics."""
