"""The vocabulary that content is written in."""
