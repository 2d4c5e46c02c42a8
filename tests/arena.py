"""Scenes drawn as text, with scripted dice.

Hexes are two characters apart, and every other row is indented by one:

    # # # # #
     # @ . t #
    # # # # #
"""

from collections import deque
from functools import cache
from pathlib import Path
from textwrap import dedent

import msgspec

from content.store import pack_files, read_packs
from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.hexes.grid import NOWHERE, grid_of
from engine.rules import fight
from engine.rules.registry import SYSTEMS, kinds_of, with_rules
from engine.rules.repertoire import objection, perform, repertoire
from engine.rules.stage import Stage
from engine.world.commands import drive
from engine.world.maps import Map
from engine.world.state import Objective, Options, Scene, World
from engine.world.story import Chapter, Story
from game.narration import narrate

TERRAIN = {
    "#": "brick-wall",
    "+": "door",
    "=": "crate",
    "-": "barrel",
    "~": "water",
    "^": "fire",
    ":": "chasm",
    ">": "archway",
    "!": "powder-keg",
}
FUDGE = {"+": 1, "0": 0, "-": -1}


class ScriptedDice(Dice):
    """Gives the scripted faces first. After those, a die shows its middle face."""

    def __init__(self):
        super().__init__("test")
        self.faces = deque()

    def throw(self, faces, count=1):
        middle = faces[len(faces) // 2]
        return tuple(self.faces.popleft() if self.faces else middle for _ in range(count))


@cache
def shipped(system="xaos"):
    return read_packs(system, pack_files(system, Path("/nowhere"))).entries


@cache
def library(system="xaos"):
    return Library(shipped(system))


def every(shelf):
    """Pairs of a system and an id, for each entry on one shelf of each system's library."""
    return [(system, name) for system in SYSTEMS for name in getattr(library(system), shelf)]


def library_with(system, extras):
    kinds = {kind: dict(entries) for kind, entries in shipped(system).items()}
    for kind, document in extras:
        kinds[kind][document["id"]] = msgspec.convert(document, kinds_of(system)[kind])
    return Library(kinds)


class Arena:
    """`@` and capitals are the party, and small letters are foes. Digits mark empty hexes.

    `cast` gives each letter a creature's id, or the fields of a new creature. `extras` are more
    entries, as pairs of a kind and a document.
    """

    def __init__(self, drawing, cast, templates=(), terrain=None, extras=(), system="xaos"):
        rows = [line.split() for line in dedent(drawing).strip("\n").splitlines()]
        grid = grid_of(max(map(len, rows)), len(rows))
        blank = {"glyph": "x", "role": "brute", "threat": 1}
        made = {
            mark: {"id": f"made-{ord(mark)}", "name": mark, **blank, **fields}
            for mark, fields in cast.items()
            if isinstance(fields, dict)
        }
        extras = [*extras, *(("creature", document) for document in made.values())]
        content = library_with(system, extras) if extras else library(system)
        plan = Map.blank(grid)
        plan.area_names = ["Arena"]
        faction = next(one.id for one in content.factions.values() if one.villains)
        chapter = Chapter(
            situation="survive", site=next(iter(content.sites)), name="the arena", faction=faction,
            templates=list(templates), difficulty="easy", ward="Ward", quarry="Quarry",
        )  # fmt: skip
        story = Story(
            plot=next(iter(content.plots)), title="Test", faction=faction, villain="Villain",
            chapters=[chapter, chapter], strength=7, clock_size=5,
        )  # fmt: skip
        scene = Scene(map=plan, templates=list(templates), objective=Objective(marks=[[]]))
        options = Options(seed="test", system=system, hero=next(iter(content.heroes)))
        world = World(options=options, story=story, scene=scene, actors=[])
        self.dice = ScriptedDice()
        self.stage = stage = Stage(
            with_rules(system, content, lambda rules: rules), world, self.dice
        )
        self.field, self.rules = stage.field, stage.rules
        self.cells, self.actors = {}, {}
        legend = TERRAIN | (terrain or {})
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                self.cells[mark] = cell = grid.cell(x, y)
                stage.field.lay(cell, "cobbles")
                if mark in legend:
                    stage.field.lay(cell, legend[mark])
                    plan.exits += [cell] * (mark == ">")
        for mark, kind in cast.items():
            creature = content.creatures[made[mark]["id"] if mark in made else kind]
            side, part = ("foes", "extra") if mark.islower() else ("party", "companion")
            actor = stage.enlist(creature, side, self.cells[mark], "hero" if mark == "@" else part)
            stage.place(actor, self.cells[mark])
            actor.mind.alert = actor.mind.spotted = True
            self.actors[mark] = actor
        world.leader = self.actors["@"].id if "@" in self.actors else world.actors[0].id
        stage.field.remember(grid.cells)

    def __getitem__(self, mark):
        return self.actors[mark]

    def dim(self, light=2, haze=0):
        self.field.map.light, self.field.map.haze = light, haze
        self.stage.set_scene(self.stage.scene)
        self.field = self.stage.field

    def cell(self, mark):
        if mark is None:
            return NOWHERE
        return self.actors[mark].cell if mark in self.actors else self.cells[mark]

    def roll(self, *throws):
        """Scripts the next dice: Fudge faces such as '++-0', or plain numbers."""
        for throw in throws:
            self.dice.faces.extend([throw] if isinstance(throw, int) else map(FUDGE.get, throw))

    def turn_of(self, mark):
        """Starts a fight if there is none, and begins one actor's turn."""
        stage = self.stage
        fight.close_turn(stage)
        if not stage.scene.fight:
            fight.open_fight(stage)
            stage.scene.fight.round = 1
            stage.scene.fight.order = [actor.id for actor in stage.world.actors]
        stage.scene.fight.turn = stage.scene.fight.order.index(self[mark].id)
        drive(fight.open_turn(stage, self[mark]))
        stage.scene.fight.acting = True
        return self

    def action(self, mark, key):
        return repertoire(self.stage, self[mark])[key]

    def objection(self, mark, key, target=None):
        return objection(self.stage, self[mark], self.action(mark, key), self.cell(target))

    def forecast(self, mark, key, target=None):
        return self.action(mark, key).forecast(self.stage, self[mark], self.cell(target))

    def do(self, mark, key, target=None, *throws):
        """Performs a legal action, with dice."""
        assert not self.objection(mark, key, target), self.objection(mark, key, target)
        self.roll(*throws)
        drive(perform(self.stage, self[mark], self.action(mark, key), self.cell(target)))

    def answer(self, **choices):
        """Sets the player's answer for kinds of prompt; the rest get their defaults."""

        async def controller(prompt):
            return choices.get(prompt.kind, prompt.default)

        self.stage.controller = controller

    @property
    def log(self):
        return "\n".join(line.plain for line in narrate(self.stage.events, "words"))
