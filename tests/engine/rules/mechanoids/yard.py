"""Plain mechs for the drawn maps. Every trait is a d6 unless a test says otherwise."""

from tests.arena import Arena

CLUB = {"id": "club", "name": "club", "verb": "club", "damage": [6]}
GUN = {"id": "gun", "name": "gun", "verb": "shoot", "damage": [6, 6], "skill": "shooting"}
GUN |= {"range": 2}
EXTRA = {"skills": {"fighting": 6, "shooting": 6}, "attacks": [CLUB, GUN]}
"""Parry 5 and Toughness 5."""
WILD = EXTRA | {"wild_card": True}


def yard(drawing, hero=None, templates=(), **others):
    """A fight on the hero's turn. Anyone drawn and not described is a plain Extra."""
    cast = {mark: EXTRA for mark in drawing if mark.isalpha()} | others
    cast = {"@": WILD | (hero or {}), **cast}
    return Arena(drawing, cast, templates, system="mechanoids").turn_of("@")


def modifiers(arena, key, target, who="@"):
    return dict(arena.forecast(who, key, target).terms[0].modifiers)
