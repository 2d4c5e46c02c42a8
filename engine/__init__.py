"""The game itself: a command goes in, the state changes, events come out."""
