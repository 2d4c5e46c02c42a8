"""Shown odds against real attacks, for any rule system."""

from math import sqrt
from typing import NamedTuple

import msgspec

from engine.dice.stream import Dice
from engine.rules.repertoire import perform, repertoire
from engine.rules.strikes import Strike
from engine.world.commands import drive
from engine.world.events import Attacked
from tests.arena import Arena, library

MATCHES = 20


class Tally(NamedTuple):
    what: str
    shown: float
    seen: float
    trials: int

    @property
    def errors(self):
        """How many standard errors apart the two are."""
        spread = sqrt(max(0.0, self.shown * (1 - self.shown)) / self.trials)
        return abs(self.shown - self.seen) / max(spread, 1 / self.trials)


def match(system, number):
    """A hero or a creature with one of its attacks, a foe, a distance and perhaps cover."""
    content, dice = library(system), Dice("odds", number)
    foes = [name for name in content.creatures if name not in content.heroes]
    while True:
        attacker = dice.choice(list(content.heroes) if number % 2 else foes)
        hexes = dice.choice((1, 1, 2, 4, 7, 11))
        between = [*"." * (hexes - 2), dice.choice(".=-")] if hexes > 1 else []
        cast = {"@": attacker, "t": dice.choice(foes)}
        arena = Arena(" ".join(["@", *between, "t"]), cast, system=system)
        arena.stage.dice = Dice("start", number)
        arena.rules.turn_order(arena.stage, arena.stage.world.actors)
        arena.turn_of("t").turn_of("@")
        usable = [
            action
            for action in repertoire(arena.stage, arena["@"]).values()
            if isinstance(action, Strike) and not arena.objection("@", action.key, "t")
            if action.launched_from(arena.stage, arena["@"], arena.cell("t"), arena.cell("@"))
            == arena.cell("@")
        ]
        if usable and arena["@"].status == arena["t"].status == "up":
            action = dice.choice(usable)
            if 0.02 < arena.forecast("@", action.key, "t").chances[0][1] < 0.995:
                return arena, action.key


def compare(system, number, trials):
    """Makes the same attack over and over, from the same state, with fresh dice."""
    arena, key = match(system, number)
    stage, cell, foe = arena.stage, arena.cell("t"), arena["t"].id
    shown = dict(arena.forecast("@", key, "t").chances)
    action = arena.action("@", key)
    shape = list[type(arena["@"])[type(arena["@"].sheet)]]
    start, decoder = msgspec.msgpack.encode(stage.world.actors), msgspec.msgpack.Decoder(shape)
    stage.dice, hits, drops = Dice("trials", number), 0, 0
    terrain = bytes(stage.scene.map.features), bytes(stage.scene.map.overlays)
    for _ in range(trials):
        stage.world.actors, stage.events = decoder.decode(start), []
        stage.scene.map.features[:], stage.scene.map.overlays[:] = terrain
        stage.set_scene(stage.scene)
        stage.scene.map.damage.clear()
        drive(perform(stage, stage.leader, action, cell))
        blows = (e for e in stage.events if isinstance(e, Attacked) and e.target.id == foe)
        hits += any(blow.result in ("hit", "critical") for blow in blows)
        drops += stage.actor(foe).status != "up"
    name = f"{arena['@'].kind} {key} on {arena['t'].kind}"
    seen = {"Hit": hits / trials, "Drop": drops / trials}
    return [Tally(f"{name}: {what}", shown[what], seen[what], trials) for what in seen]
