"""A scenario from start to end, the player's view of it, and the automatic player."""
