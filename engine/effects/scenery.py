"""Effects that only a scene can have."""

from engine.effects.payloads import Effect
from engine.effects.terms import Count, Share, TerrainId


class Light(Effect, frozen=True, kw_only=True):
    """Sets the light away from lamps: 0 is dark, 1 dim, 2 ordinary and 3 bright."""

    level: Count


class Haze(Effect, frozen=True, kw_only=True):
    """Ends everyone's sight at `reach` hexes."""

    reach: Count


class Scatter(Effect, frozen=True, kw_only=True):
    """Lays patches of terrain when the site is made."""

    terrain: TerrainId
    patches: Count
    size: Count = 1


class Hide(Effect, frozen=True, kw_only=True):
    """Hides terrain for a search to find: in the floor, or in a wall between two places."""

    terrain: TerrainId
    count: Count
    in_wall: bool = False


class Erupt(Effect, frozen=True, kw_only=True):
    """In each round of a fight, may lay terrain beside someone who is fighting."""

    terrain: TerrainId
    chance: Share
    size: Count = 1
    says: str


Scenery = Light | Haze | Scatter | Hide | Erupt
