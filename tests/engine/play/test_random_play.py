"""Whole scenarios, played partly at random: on the road, in towns, and in every kind of matter."""

import re

import pytest

from engine.dice.stream import Dice
from engine.play.game import restore_game
from engine.rules.registry import SYSTEMS
from engine.story import leads
from engine.world.commands import Command, drive
from engine.world.events import Noted
from tests.arena import library
from tests.engine.table import fell, random_command, start, told

UNFILLED = re.compile(r"\$\w+")
MOST_COMMANDS = 2500
WHIM = 0.15
"""How often a command on a map is random. Every answer to a matter is."""


def words_shown(game, events):
    now = game.outlook()
    notes = [f"{event.title} {event.text}" for event in events if isinstance(event, Noted)]
    return f"{told(events)} {notes} {now.stakes} {now.objective} {now.dilemma} {game.offers()}"


def next_command(game, dice):
    """Chance alone would never leave the first site, so the automatic player lends a hand."""
    stage, story = game.stage, game.stage.world.story
    if story.matters:
        return random_command(game, dice)
    is_facing = story.phase == "scene" and any(map(stage.is_shown, stage.standing("foes")))
    legal = [one for one in game.offers() if not one.barred] if is_facing else []
    if ways := [one.key for one in legal if one.purpose == "approach" and one.aim == "self"]:
        return Command(dice.choice(ways))
    if story.phase == "region":
        region = stage.world.region
        if not any(town.visits for town in region.towns):
            return game.toward(region.towns[0].cell)
    return random_command(game, dice) if dice.chance(WHIM) else game.suggest()


def check_state(game):
    stage, story = game.stage, game.stage.world.story
    assert story.purse >= 0
    assert 0 <= story.clock < story.clock_size
    assert not story.matters or any(not offer.barred for offer in game.offers())
    if story.phase == "region":
        assert leads.open_leads(stage)
    else:
        cells = [actor.cell for actor in stage.standing()]
        assert len(set(cells)) == len(cells)
        assert stage.leader.status == "up"


def play_at_random(system, seed, *, is_spared=True):
    """Returns the kinds of matter that came up. A spared party has its foes felled for it."""
    dice, content = Dice(str(seed), system), library(system)
    hero, director = dice.choice(list(content.heroes)), dice.choice(list(content.directors))
    game, kinds = start(seed, hero, system, companions=dice.below(4), director=director), set()
    for _ in range(MOST_COMMANDS):
        stage, story = game.stage, game.stage.world.story
        kinds.update(type(matter).__name__ for matter in story.matters)
        command, is_news = next_command(game, dice), story.matters or story.phase == "region"
        twin = restore_game(content, system, game.snapshot()) if story.matters else None
        events = drive(game.play(command))
        if twin:
            assert drive(twin.play(command)) == events
            assert twin.snapshot() == game.snapshot()
        assert not UNFILLED.findall(words_shown(game, events) if is_news else told(events))
        if is_spared and stage.scene.fight and stage.scene.fight.round > 1:
            text = fell(game, *(foe for foe in stage.standing("foes") if foe.mind.alert))
            assert not UNFILLED.findall(text)
        if game.outcome:
            assert not game.offers()
            return kinds
        check_state(game)
    raise AssertionError(f"It stalled at {game.outlook().site}: {game.outlook().objective}")


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_answers_end_a_scenario_with_every_name_filled_and_every_state_restorable(system):
    kinds = set()
    for seed in range(12):
        kinds |= play_at_random(system, seed)
        if kinds >= {"Parley", "Attempt", "Episode", "Visit"}:
            return
    raise AssertionError(f"Only these came up: {kinds}")
