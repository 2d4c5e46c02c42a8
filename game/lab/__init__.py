"""The game master's lab: many fights on every core, and what they show."""
