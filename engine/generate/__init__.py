"""Scenarios, sites and encounters, made from a seed."""
