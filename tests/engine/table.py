"""Whole games for tests: generated ones, and drawn ones that are played by commands.

Unless a test asks for one, only `start` has a director.
"""

from contextlib import contextmanager
from functools import cache
from itertools import chain, repeat
from unittest.mock import patch

from engine.dice.stream import Dice
from engine.generate.regions import chart_region
from engine.generate.scenarios import plan_story
from engine.generate.scenes import build_scene
from engine.play import arrivals, departures, flow, objectives
from engine.play.game import new_game, restore_game
from engine.play.observation import witnessed
from engine.play.scenario import Scenario
from engine.rules.conditions import drop
from engine.rules.system import Verdict
from engine.story import leads, people
from engine.story.prose import chapter_of, situation_of
from engine.world.commands import Command, drive
from engine.world.events import Passage, Roll
from engine.world.matters import Episode
from engine.world.state import NO_DIRECTOR, Options
from game.narration import narrate
from tests.arena import Arena, library

ADA, BRAM = "ada-quill", "bram-tolliver"


def options(seed="1", hero=None, system="xaos", **more):
    hero = hero or next(iter(library(system).heroes))
    return Options(seed=str(seed), system=system, hero=hero, **more)


def start(seed="1", hero=None, system="xaos", **more):
    return new_game(library(system), options(seed, hero, system, **more))[0]


@cache
def _opening(**more):
    return start(**more).snapshot()


def opened(*, system="xaos", content=None, director=NO_DIRECTOR, **more):
    """As `start`, but each world is generated only once. `content` may add to the shipped."""
    game = restore_game(content or library(system), system, _opening(system=system, **more))
    game.options.director = director
    return game


@cache
def _region(system):
    return chart_region(library(system), "any")


def story_of(seed, system="xaos", mode="standard"):
    """A seed's plan, before its sites are put on a region."""
    return plan_story(library(system), str(seed), mode, _region(system))


def scene_of(situation, *, climax=False, foes=False, **more):
    """A game at the start of a situation, in plain streets, and unless asked with no foes."""
    game = opened(**more)
    stage, story = game.stage, game.stage.world.story
    story.chapter, story.visited = len(story.chapters) - 1 if climax else 0, []
    chapter = chapter_of(stage)
    sites = sorted(stage.library.sites.values(), key=lambda site: site.layout != "streets")
    chapter.situation, chapter.site, chapter.templates = situation, sites[0].id, []
    chapter.prize, chapter.advantage, stage.world.region.at = "", None, chapter.cell
    leads.mark(stage, chapter)
    stage.world.actors[:] = stage.members()
    stage.roster.call()
    stage.set_scene(build_scene(stage.library, game.options, story))
    arrivals.arrive(stage)
    if not foes:
        dismiss_guards(stage)
    drive(flow.settle(stage))
    return game


def dismiss_guards(stage):
    stage.scene.reserve, stage.scene.fight = [], None
    stage.world.actors[:] = [a for a in stage.world.actors if a.part != "extra"]
    stage.roster.call()


def facing_guards(situation="steal", **more):
    """The party has seen the guards, and they have not seen it."""
    game = scene_of(situation, foes=True, **more)
    stage = game.stage
    guard = stage.standing("foes")[0]
    if not people.warden(stage):
        guard.name, guard.named = chapter_of(stage).quarry, True
    for member in stage.members():
        stage.place(member, stage.free_cell(guard.cell))
    guard.mind.spotted = True
    return game


def on_the_road(**more):
    """A game whose opening site has just been won."""
    game = opened(**more)
    conclude(game, 0, met=True)
    return game


def conclude(game, number, *, met):
    """Wins or fails a site without building or playing it. Returns what the player reads."""
    stage, story = game.stage, game.stage.world.story
    story.chapter, story.phase, stage.events = number, "scene", []
    stage.world.region.at = chapter_of(stage).cell
    leads.mark(stage, chapter_of(stage))
    stage.world.actors[:] = stage.members()
    stage.roster.call()
    stage.scene.objective.marks = [[] for _ in situation_of(stage).steps]
    stage.scene.objective.state = "met" if met else "failed"
    drive(departures.depart(stage))
    return told(stage.events)


def go_in(game, number):
    """Enters a site from the region, with no journey."""
    site = game.stage.world.story.chapters[number]
    leads.mark(game.stage, site)
    game.stage.world.region.at = site.cell
    return give(game, "enter")


def win_here(game):
    """Meets the objective of the site in hand, and leaves it."""
    objectives.fulfil(game.stage)
    return leave(game)


def go_to_town(game, number=0):
    region = game.stage.world.region
    region.at = region.towns[number].cell
    give(game, "enter")
    pass_by(game)
    return region.towns[number]


def pass_by(game):
    """Drops any incident that has come up."""
    story = game.stage.world.story
    story.matters = [matter for matter in story.matters if not isinstance(matter, Episode)]


@contextmanager
def luck(game, *successes, degree=1):
    """Decides the next checks and arguments, in any system. The last result repeats."""
    results, roll = chain(successes, repeat(successes[-1])), Roll("scripted", "", (), 0)

    async def verdict(*_):
        return Verdict(next(results), degree, (roll, roll))

    rules = game.stage.rules
    arguing = patch.object(type(rules.customs), "argue", verdict)
    with patch.object(type(rules), "check", verdict), arguing:
        yield


def offers(game):
    return {offer.key: offer for offer in game.offers()}


def random_command(game, dice):
    legal = [(offer.key, game.targets(offer.key)) for offer in game.offers() if not offer.barred]
    key, cells = dice.choice([(key, cells) for key, cells in legal if cells])
    return Command(key, dice.choice(cells))


def give(game, action, *cell):
    """Plays one command, and returns what the player reads."""
    command = action if isinstance(action, Command) else Command(action, *cell)
    return told(drive(game.play(command)))


def told(events):
    """The log, and then the pages of the story."""
    pages = [f"{event.title}\n{event.text}" for event in events if isinstance(event, Passage)]
    return "\n".join([*(line.plain for line in narrate(witnessed(events), "words")), *pages])


def play_until(game, done, choose=None, most=1500):
    log = []
    while not done():
        assert len(log) < most, "stalled"
        log.append(give(game, (choose or game.suggest)()))
    return "\n".join(log)


def leave(game, by=0):
    stage = game.stage
    way_out = stage.scene.map.exits[by]
    if other := stage.at(way_out):
        stage.place(other, stage.free_cell(way_out))
    stage.place(stage.leader, way_out)
    if (ward := objectives.playing(stage, "ward")) and ward.status == "up":
        stage.place(ward, stage.free_cell(way_out, ignoring=ward))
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

    def __init__(self, drawing, cast, *more, seed="test", director=NO_DIRECTOR, **named):
        super().__init__(drawing, cast, *more, **named)
        stage, plan = self.stage, self.stage.scene.map
        stage.world.options.seed, stage.dice = seed, Dice(seed)
        stage.world.options.director = director
        whole = opened(system=stage.world.options.system).stage.world
        stage.world.story, stage.world.region = whole.story, whole.region
        chapter_of(stage).situation, chapter_of(stage).templates = "escape", stage.scene.templates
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
