"""Hex coordinates, shapes, sight and distance fields."""
