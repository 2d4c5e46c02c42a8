"""Encounters and parties as the TOML files that people write."""

from content.encounters.checking import checked
from content.encounters.parties import party_named, party_names
from content.encounters.reading import read_encounter
from content.encounters.writing import encounter_text, write_encounter

__all__ = [
    "checked",
    "encounter_text",
    "party_named",
    "party_names",
    "read_encounter",
    "write_encounter",
]
