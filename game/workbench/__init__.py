"""The lab's screen, where an encounter is built while its odds are reckoned."""
