"""Effects that happen once, to a hex and to whoever stands in it."""

from engine.effects.terms import (
    Check,
    ConditionId,
    Count,
    CreatureId,
    Data,
    Element,
    TerrainId,
    Track,
)


class Effect(Data, frozen=True, kw_only=True, tag_field="do", tag=str.lower, cache_hash=True):
    """In a pack, an effect is an object whose `do` is its class name in lower case."""


class Harm(Effect, frozen=True, kw_only=True):
    """Severity 0 is a scrape, 2 a solid blow and 5 a likely end."""

    severity: int = 0
    element: Element = "impact"
    track: Track = "body"
    ignores_armour: bool = False
    exact: bool = False
    """Deals just `severity`, with no roll."""


class Heal(Effect, frozen=True, kw_only=True):
    amount: Count = 1


class Afflict(Effect, frozen=True, kw_only=True):
    condition: ConditionId
    rounds: Count = 0
    """0 lasts until it is cured or shaken off."""
    per_degree: bool = False
    """Multiplies `rounds` by the damage dealt, or by how badly the save failed."""
    level: Count = 1


class Cure(Effect, frozen=True, kw_only=True):
    conditions: tuple[ConditionId, ...]


class Save(Effect, frozen=True, kw_only=True):
    """A check to avoid something. Difficulty 0 is easy, 1 fair, 2 hard and 3 very hard."""

    check: Check
    difficulty: int = 1
    against: str
    """What is resisted, as it reads after 'resist': 'the stench'."""
    failure: tuple[Payload, ...]


class Push(Effect, frozen=True, kw_only=True):
    hexes: Count = 1


class Paint(Effect, frozen=True, kw_only=True):
    """Lays terrain on the open hexes within `radius`."""

    terrain: TerrainId
    radius: Count = 0


class Burst(Effect, frozen=True, kw_only=True):
    """Applies its effects to every hex in sight within `radius`."""

    radius: Count
    effects: tuple[Payload, ...]


class Summon(Effect, frozen=True, kw_only=True):
    """Brings creatures to the user's side. They cannot summon in their turn."""

    creature: CreatureId
    count: Count = 1


class Noise(Effect, frozen=True, kw_only=True):
    """Draws the foes who are within `reach` hexes by foot."""

    reach: Count = 10


Payload = Harm | Heal | Afflict | Cure | Save | Push | Paint | Burst | Summon | Noise
