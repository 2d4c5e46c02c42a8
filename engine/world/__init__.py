"""The state of a run, and the commands and events that pass through it."""
