import pytest

from engine.minds import perception
from engine.rules.alarm import alert, make_noise
from engine.world.commands import drive
from tests.arena import Arena
from tests.engine.table import ADA, Table

PAIR = {"@": ADA, "t": "thug"}


def watch(gap, foe="thug", *throws, sneaking=False):
    arena = Arena(f"@ {'. ' * (gap - 1)}t", {"@": "thug", "t": foe})
    arena["t"].mind.alert, arena.stage.scene.sneaking = False, sneaking
    arena.roll(*throws)
    drive(perception.keep_watch(arena.stage))
    return arena


def test_the_party_sees_a_foe_first_and_is_told_how_it_looks():
    table = Table("@ + . t", PAIR)
    assert "easy" in table.play("move", "+")
    assert [foe.aware for foe in table.game.outlook().foes] == [False]
    assert "notices you" in table.play("wait")
    assert table.game.outlook().round == 1


@pytest.mark.parametrize(
    ("gap", "sneaking", "noticed"),
    [(8, False, True), (9, False, False), (5, True, True), (6, True, False)],
)
def test_sneaking_shortens_the_reach_of_a_foes_notice(gap, sneaking, noticed):
    assert watch(gap, "thug", "---0", sneaking=sneaking)["t"].mind.alert == noticed


def test_a_sneak_is_rolled_once_a_round():
    arena = watch(2, "thug", "+++0", "---0", "---0", "+++0", sneaking=True)
    drive(perception.keep_watch(arena.stage))
    assert not arena["t"].mind.alert
    arena.stage.world.time += 6
    drive(perception.keep_watch(arena.stage))
    assert arena["t"].mind.alert


def test_nobody_sneaks_past_what_senses_the_living():
    assert watch(7, "zombie", "+++0", "---0", sneaking=True)["t"].mind.alert


def test_a_camouflaged_foe_is_seen_only_from_close_by():
    table = Table("@ 1 . . t", {"@": ADA, "t": "crocodile"})
    assert not table.game.outlook().foes
    table.play("move", "1")
    assert len(table.game.outlook().foes) == 1


def test_an_alarm_reaches_only_the_foes_own_band():
    table = Table("@ # t u v", {**PAIR, "u": "thug", "v": "thug"})
    table["v"].mind.band = 1
    alert(table.stage, table["t"], table.cell("@"))
    assert [table[mark].mind.alert for mark in "tuv"] == [True, True, False]


def test_a_noise_draws_those_who_are_near_by_foot():
    table = Table("@ # u # 1 . . t . . v", {**PAIR, "u": "thug", "v": "thug"})
    make_noise(table.stage, table.cell("1"), 4)
    for _ in range(4):
        table.play("wait")
    assert [table.cell(mark) for mark in "tuv"] == [table.cells[mark] for mark in "1uv"]


def test_a_foe_drawn_by_a_noise_keeps_coming_while_a_fight_goes_on():
    table = Table(f"@ : t # 1 {'. ' * 14}u", {**PAIR, "u": "thug"})
    table["u"].mind.band = 1
    table.play("wait")
    make_noise(table.stage, table.cell("1"), 20)
    for _ in range(4):
        table.play("wait")
    assert table.stage.scene.fight
    assert table.cell("u") == table.cell("1")
