"""Seeded streams of chance, and exact odds."""
