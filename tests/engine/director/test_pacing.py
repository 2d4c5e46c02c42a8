import pytest

from engine.director import pacing
from engine.rules import fight
from engine.world.events import Directed
from engine.world.state import ROUND
from tests.arena import Arena
from tests.engine.table import ADA

HALL = "> . . . . . . @ t . . + . . . . . >"


def arena_of(drawing=HALL, foe="thug", wounds=0, fighting=False):
    arena = Arena(drawing, {"@": ADA, "t": foe})
    arena.stage.scene.reserve = ["wolf", "worg", "imp"]
    arena["@"].sheet.wounds[0] = wounds
    if fighting:
        fight.open_fight(arena.stage)
        arena.stage.scene.fight.round = 2
    return arena


def moves(arena, rounds, besieged=False):
    for _ in range(rounds):
        arena.stage.world.time += ROUND
        pacing.direct(arena.stage, besieged=besieged)
    return [event.move for event in arena.stage.events if isinstance(event, Directed)]


def test_a_siege_draws_on_a_finite_reserve_through_an_unseen_exit():
    arena = arena_of()
    assert moves(arena, 30, besieged=True) == ["reinforcements"] * 2
    newcomers = arena.stage.standing("foes")[1:]
    assert [foe.kind for foe in newcomers] == ["wolf", "worg", "imp"]
    assert newcomers[0].cell == arena.stage.scene.map.exits[1]
    assert not any(arena.stage.party_sees(foe.cell) for foe in newcomers)
    assert "from the east" in arena.log


def test_nobody_comes_while_every_exit_is_in_view():
    assert not moves(arena_of(HALL.replace("+", ".")), 30, besieged=True)


def test_a_long_lull_brings_a_patrol_that_has_yet_to_notice_the_party():
    arena = arena_of()
    assert not moves(arena, pacing.LULL_ROUNDS - 1)
    assert moves(arena, 1) == ["reinforcements"]
    assert not any(foe.mind.alert for foe in arena.stage.standing("foes")[1:])


@pytest.mark.parametrize(("wounds", "expected"), [(0, ["reinforcements"]), (2, [])])
def test_only_a_cruising_party_is_pressed(wounds, expected):
    assert moves(arena_of(wounds=wounds, fighting=True), 2) == expected


def test_a_failing_party_that_is_outmatched_gets_help_once():
    arena = arena_of(foe="revenant", wounds=5, fighting=True)
    assert moves(arena, 5) == ["help"]
    (ally,) = arena.stage.standing("party")[1:]
    assert (ally.part, ally.is_member) == ("ally", False)


def test_a_battered_party_finds_supplies_once_after_the_fight():
    arena = arena_of(wounds=5)
    assert moves(arena, 30) == ["supplies"]
    ((cell, pile),) = arena.field.map.litter.items()
    assert arena.stage.grid.distance(cell, arena.cell("@")) == 1
    assert set(pile) <= set(arena.stage.library.setting.supplies)


@pytest.mark.parametrize("fighting", [False, True])
def test_gritty_mode_gives_no_relief(fighting):
    arena = arena_of(foe="revenant", wounds=5, fighting=fighting)
    arena.stage.world.options.mode = "gritty"
    assert not moves(arena, 5)
