"""Ancient Aetherium: exploding pools, and turns paid for in Stamina and Arcana."""
