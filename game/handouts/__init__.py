"""An encounter on paper: a handout to run it from, and a map to show."""
