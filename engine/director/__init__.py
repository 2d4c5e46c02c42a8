"""Pacing: when to press the party and when to let up."""
