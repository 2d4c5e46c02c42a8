"""Watching a run: the viewer, its timeline, and exports."""
