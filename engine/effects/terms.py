"""The words that every rule system understands. Each system translates them into its own."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A piece of content. A misspelt field is an error, never ignored."""


# `refers` lists the kinds of entry that an id may name. `content check` follows it.
ConditionId = Annotated[str, Meta(extra={"refers": ("condition",)})]
CreatureId = Annotated[str, Meta(extra={"refers": ("creature",)})]
GearId = Annotated[str, Meta(extra={"refers": ("weapon", "armour", "item")})]
ShapeId = Annotated[str, Meta(extra={"refers": ("plot-shape",)})]
SiteId = Annotated[str, Meta(extra={"refers": ("site",)})]
SituationId = Annotated[str, Meta(extra={"refers": ("situation",)})]
TemperamentId = Annotated[str, Meta(extra={"refers": ("temperament",)})]
TemplateId = Annotated[str, Meta(extra={"refers": ("scene-template",)})]
TerrainId = Annotated[str, Meta(extra={"refers": ("terrain",)})]
TraitId = Annotated[str, Meta(extra={"refers": ("creature-template", "flaw")})]

Count = Annotated[int, Meta(ge=0, le=500)]
Share = Annotated[float, Meta(ge=0, le=1)]

Check = Literal[
    "force", "endure", "agility", "notice", "search", "lore", "tinker", "sneak", "nerve",
    "sway", "bluff", "menace",
]  # fmt: skip
Motive = Literal[
    "bold", "careful", "kind", "ruthless", "honest", "sly", "greedy", "generous", "curious",
    "loyal", "proud",
]  # fmt: skip
"""What a choice says about whoever makes it."""
Element = Literal["impact", "fire", "cold", "electric", "acid", "sonic", "poison"]
Track = Literal["body", "mind", "pride"]
Role = Literal["brute", "skirmisher", "shooter", "caster", "leader", "swarm"]

Effort = Literal["free", "move", "action"]
"""What a deed costs: next to nothing, the turn's movement, or as much as an attack."""

Aim = Literal["self", "foe", "friend", "hex"]

Stat = (
    Check
    | Literal[
        "every-roll",
        "attack",
        "ranged-attack",
        "damage",
        "dodge",
        "cover",  # against every ranged attack, as if the target stood behind something
        "mental-armour",
        "speed",  # hexes a turn
        "flux",
    ]
)

Circumstance = Literal[
    "always",
    "in-light",  # standing in a lit hex
    "in-gloom",  # without night vision
    "in-water",
    "unaware-target",  # for attack and damage: the target is surprised or unaware
]

FlagName = Literal[
    "night-vision",
    "scent",  # follows a foe that it has lost from sight
    "no-scent",
    "life-sense",  # notices the living nearby, whatever their stealth
    "camouflage",  # while it lies unaware, it is seen only from close by
    "flying",  # ignores rough ground, ground hazards and drops
    "sure-footed",  # ignores rough ground
    "swims",  # ignores the cost of water
    "fearless",  # never tests morale
    "painless",  # no penalty from wounds
    "half-speed",
    "no-sprint",
    "grounded",  # cannot walk
    "no-reach",  # long weapons cannot be used
    "no-dodge",
    "open",  # no active defence against the next attack
    "unready",  # caught by surprise
    "helpless",  # no movement, actions or active defence, except to break free
    "disarmed",
    "one-attack-less",
    "one-action-less",
    "half-actions",
    "fleeing",  # must run from whoever caused it
    "confused",
    "fragile",  # of a scene: objects have half their structure and hardness
]
