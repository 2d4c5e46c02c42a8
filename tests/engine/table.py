"""Whole games for tests: generated ones, and drawn ones that are played by commands."""

from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.generate.scenes import build_scene
from engine.play import arrivals, flow
from engine.play.game import new_game
from engine.play.scenario import Scenario
from engine.play.view import witnessed
from engine.rules.conditions import drop
from engine.story.prose import chapter_of
from engine.world.commands import Command, drive
from engine.world.state import Options
from game.narration import narrate
from tests.arena import Arena, library

ADA, BRAM = "ada-quill", "bram-tolliver"


def options(seed="1", hero=None, system="xaos", **more):
    hero = hero or next(iter(library(system).heroes))
    return Options(seed=str(seed), system=system, hero=hero, **more)


def start(seed="1", hero=None, system="xaos", **more):
    return new_game(library(system), options(seed, hero, system, **more))[0]


def scene_of(situation, *, climax=False, foes=False, content=None, **more):
    """A game at the start of a situation, in plain streets, and unless asked with no foes."""
    game = new_game(content or library(), options(**more))[0]
    stage, story = game.stage, game.stage.world.story
    story.chapter = len(story.chapters) - 1 if climax else 0
    chapter = chapter_of(stage)
    chapter.situation, chapter.site, chapter.templates = situation, "streets", []
    stage.world.actors[:] = stage.members()
    stage.roster.call()
    stage.set_scene(build_scene(stage.library, game.options, story))
    arrivals.arrive(stage)
    if not foes:
        stage.scene.reserve = []
        stage.world.actors[:] = [a for a in stage.world.actors if a.part != "extra"]
        stage.roster.call()
    drive(flow.settle(stage))
    return game


def give(game, action, *cell):
    """Plays one command, and returns what the player reads."""
    command = action if isinstance(action, Command) else Command(action, *cell)
    return told(drive(game.play(command)))


def told(events):
    return "\n".join(line.plain for line in narrate(witnessed(events), "words"))


def play_until(game, done, choose=None, most=1500):
    log = []
    while not done():
        assert len(log) < most, "stalled"
        log.append(give(game, (choose or game.suggest)()))
    return "\n".join(log)


def leave(game, by=0):
    stage = game.stage
    stage.place(stage.leader, stage.scene.map.exits[by])
    return give(game, "leave")


def fell(game, *actors):
    """Drops some actors, and lets the game see it. Returns what the player reads."""
    game.stage.events = []
    for actor in actors:
        drop(game.stage, actor, "go down")
    drive(flow.settle(game.stage))
    return told(game.stage.events)


def terrain(arena, mark):
    return [kind.id for kind in arena.field.stack(arena.cells[mark])]


class Table(Arena):
    """A drawn scene in a running game. Its foes start unaware and unseen, and its dice are real."""

    def __init__(self, drawing, cast, *more, seed="test", **named):
        super().__init__(drawing, cast, *more, **named)
        stage, plan = self.stage, self.stage.scene.map
        stage.world.options.seed, stage.dice = seed, Dice(seed)
        first = replace(chapter_of(stage), situation="escape")
        stage.world.story.chapters = [first, replace(first, situation="showdown")]
        plan.exits = plan.exits or [stage.leader.cell]
        stage.scene.objective.marks = [plan.exits[-1:]]
        plan.remembered[:] = plan.remembered_costs[:] = bytes(stage.grid.size)
        for foe in stage.standing("foes"):
            foe.mind.alert = foe.mind.spotted = False
        self.game = Scenario(stage)
        drive(flow.settle(stage))

    def play(self, action, target=None):
        return give(self.game, action, self.cell(target))

    def gap(self, one, other):
        return self.stage.grid.distance(self.cell(one), self.cell(other))
