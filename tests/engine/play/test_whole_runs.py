from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.dice.stream import Dice
from engine.errors import BrasshexError, IllegalCommand
from engine.play.game import restore_game
from engine.rules.registry import DEFAULT_SYSTEM, SYSTEMS
from engine.world.commands import Command, drive
from engine.world.matters import Parley
from tests.arena import library
from tests.engine.table import facing_guards, give, play_until, random_command, start

MODES = ("story", "standard", "gritty")
PARTIES = ((0, "gritty"), (2, "standard"))
"""One system plays at random with every party and mode, and the rest with these."""


def look_at_everything(game):
    now = game.outlook()
    for offer in game.offers():
        for cell in game.targets(offer.key):
            game.forecast(Command(offer.key, cell))
    for figure in (now.you, *now.others):
        game.dossier(figure.who.id)
        for ask in (game.survey, game.route, game.threat_from, game.attack_on):
            ask(figure.cell)
    for ask in (game.suggest, game.is_walkover, game.scenes, game.explore, game.to_objective):
        with suppress(IllegalCommand):
            ask()


@pytest.mark.parametrize(
    ("system", "companions", "mode"),
    [(system, 1, "standard") for system in SYSTEMS]
    + [(DEFAULT_SYSTEM, 0, "gritty"), (DEFAULT_SYSTEM, 3, "story")],
)
def test_the_automatic_player_finishes_a_scenario(system, companions, mode):
    game = start(f"whole {mode}", system=system, companions=companions, mode=mode)
    play_until(game, lambda: game.outcome)
    assert game.outlook().phase == "over"
    assert all(scene.resolved_by for scene in game.scenes())
    assert game.objection(Command("wait"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_looking_changes_no_state_and_uses_no_dice(system):
    game, looked = facing_guards(system=system, director="storyteller"), 0
    give(game, "talk")
    while looked < 4 and not game.outcome:
        before, game.stage.dice = game.snapshot(), None
        look_at_everything(game)
        assert game.snapshot() == before
        is_talk = isinstance(next(iter(game.stage.world.story.matters), None), Parley)
        give(game, "leave" if is_talk else game.suggest())
        looked += game.outlook().phase == "region"
    assert game.stage.world.story.chapters[0].resolved_by


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_snapshot_restored_at_any_turn_plays_on_identically(system):
    game = facing_guards(system=system, companions=2, director="storyteller")
    give(game, "talk")
    give(game, "leave")
    while len(game.scenes()) < 2 and not game.outcome:
        twin, command = restore_game(library(system), system, game.snapshot()), game.suggest()
        assert twin.suggest() == command
        assert drive(twin.play(command)) == drive(game.play(command))
        assert twin.snapshot() == game.snapshot()


@pytest.mark.parametrize(
    "command",
    [
        Command("dance"),
        Command("spare"),
        Command("move"),
        Command("use", 10**9),
        Command("lead"),
    ],
)
def test_an_illegal_command_changes_nothing(command):
    game = start()
    before = game.snapshot()
    with pytest.raises(IllegalCommand):
        give(game, command)
    assert game.snapshot() == before


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ({"hero": "ada-quil"}, "ada-quill"),
        ({"companions": 4}, "0 to 3"),
        ({"director": "storyteler"}, "storyteller"),
    ],
)
def test_a_party_that_cannot_be_is_refused(choice, reason):
    with pytest.raises(BrasshexError, match=reason):
        start(**choice)


@pytest.mark.parametrize(
    ("system", "companions", "mode"),
    [
        (system, companions, mode)
        for system in SYSTEMS
        for companions in range(4)
        for mode in MODES
        if system == DEFAULT_SYSTEM or (companions, mode) in PARTIES
    ],
)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6), data=st.data())
def test_random_legal_commands_never_raise_or_hang(system, companions, mode, seed, data):
    hero = data.draw(st.sampled_from(list(library(system).heroes)))
    name = f"{seed} {companions} {mode}"
    game, dice = start(name, hero, system, companions=companions, mode=mode), Dice(name)
    stage = game.stage

    async def whim(prompt):
        return dice.below(len(prompt.options))

    # Random steps would rarely find the foes, so the party starts among them.
    for member in stage.members():
        stage.place(member, stage.free_cell(stage.standing("foes")[0].cell))
    give(game, "wait")
    for _ in range(50):
        if game.outcome:
            break
        drive(game.play(random_command(game, dice), whim))
        if stage.world.story.phase == "scene":
            cells = [actor.cell for actor in stage.standing()]
            assert stage.leader.status == "up"
            assert len(set(cells)) == len(cells)
            assert all(map(stage.field.is_open, cells))
