"""Choosing among weapons. The answers are kept, for a fight asks the same few again and again."""

from collections.abc import Hashable

from msgspec import Struct

from engine.hexes.grid import Cell
from engine.hexes.sight import SIGHT_RADIUS
from engine.rules.stage import Stage
from engine.rules.strikes import Strike, bands_of
from engine.world.actors import Actor


class Pick[S](Struct, gc=False):
    """The best of some strikes against one victim."""

    worth: float
    strike: Strike[S] | None
    hurt: float
    """The share of its strength that the victim has lost already."""


class Armoury[S]:
    """Some strikes that each catch one victim, in the hands of someone in one poise."""

    __slots__ = ("_bands", "_picks", "reach", "strikes")

    def __init__(self, strikes: tuple[Strike[S], ...]) -> None:
        self.strikes = strikes
        self.reach = min(SIGHT_RADIUS, max((strike.reach for strike in strikes), default=0))
        self._bands = bands_of(tuple(sorted({edge for one in strikes for edge in one.edges})))
        self._picks: dict[Hashable, Pick[S]] = {}

    def best(self, stage: Stage[S], actor: Actor[S], victim: Actor[S], origin: Cell) -> Pick[S]:
        spot, rules = stage.field.lie.spot(victim.cell), stage.rules
        distance = spot.distances[origin]
        key = (
            self._bands[distance],
            spot.cover[origin],
            spot.nature,
            stage.profiles[victim.id],
            rules.aspect(stage, actor, victim, origin),
        )
        pick = self._picks.get(key)
        if pick is None:
            pick = Pick(0.0, None, 1 - rules.vigour(victim))
            for strike in self.strikes:
                if distance <= strike.reach:
                    worth = strike.net(stage, actor, strike.gain(stage, actor, victim, origin))
                    if worth > pick.worth:
                        pick.worth, pick.strike = worth, strike
            rules.memory.keep(self._picks, key, pick)
        return pick


def armoury_of[S](stage: Stage[S], actor: Actor[S], strikes: tuple[Strike[S], ...]) -> Armoury[S]:
    rules = stage.rules
    key = strikes, stage.footing_on(actor), rules.poise(stage, actor)
    return rules.armouries.get(key) or rules.memory.intern(rules.armouries, key, Armoury(strikes))
