"""Mechanoids: living machines on Luna, with acing dice, cards, bennies and drones."""
