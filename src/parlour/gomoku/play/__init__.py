"""The flow of a game, with no terminal in it. Every way to play is a view of this."""
