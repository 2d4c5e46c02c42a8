import pytest

from engine.rules import hazards
from engine.rules.outcomes import paint
from engine.world.commands import drive
from engine.world.state import ROUND
from tests.arena import Arena
from tests.engine.table import BRAM, terrain

PAIR = {"@": BRAM, "t": "thug"}
WINS = "+++0", "---0"
DECK = {"_": "sky", "|": "rail"}


def pass_rounds(arena, count):
    for _ in range(count):
        arena.stage.world.time += ROUND
        drive(hazards.pass_round(arena.stage))


def test_fire_runs_along_oil_to_a_keg_which_hurts_only_those_nearby():
    arena = Arena("@ . ^ * * ! t 1 . u", {**PAIR, "u": "thug"}, terrain={"*": "oil"})
    pass_rounds(arena, 20)
    assert "powder-keg" not in terrain(arena, "!")
    assert arena.rules.vigour(arena["t"]) < 1
    assert arena.cell("t") == arena.cell("1")
    assert arena.rules.vigour(arena["u"]) == arena.rules.vigour(arena["@"]) == 1
    assert arena["u"].mind.lead == arena.cell("!")


def test_one_keg_sets_off_the_next_but_not_through_a_wall():
    arena = Arena("^ ! % # & . @", {"@": BRAM}, terrain=dict.fromkeys("%&", "powder-keg"))
    pass_rounds(arena, 20)
    assert ["powder-keg" in terrain(arena, mark) for mark in "!%&"] == [False, False, True]


def test_fire_needs_fuel_and_dies_down_to_smoke_that_clears():
    arena = Arena("@ 1 2 ~", {"@": BRAM})
    for mark in "1~":
        paint(arena.stage, arena.cell(mark), "fire")
    pass_rounds(arena, 2)
    assert [terrain(arena, mark)[-1] for mark in "12~"] == ["fire", "cobbles", "steam"]
    pass_rounds(arena, 1)
    assert "smoke" in [terrain(arena, mark)[-1] for mark in "@12"]
    pass_rounds(arena, 3)
    assert not any(arena.field.map.overlays)


def test_a_flood_spreads_and_then_stops():
    arena = Arena("@ . . . . . . . . * . . . . . . . . . .", {"@": BRAM}, terrain={"*": "flood"})
    pass_rounds(arena, 300)
    assert 7 <= sum(map(bool, arena.field.map.overlays)) <= 8


@pytest.mark.parametrize(("row", "moves"), [("@ t .", 1), ("@ t #", 0), ("@ t | _", 0)])
def test_a_shove_drives_a_foe_back_unless_something_is_behind_it(row, moves):
    arena = Arena(row, PAIR, terrain=DECK).turn_of("@")
    arena.do("@", "shove", "t", *WINS)
    assert (arena.cell("t"), arena["t"].status) == (arena.cells["t"] + moves, "up")


def test_a_shove_into_a_chasm_hurts():
    arena = Arena("@ t :", PAIR).turn_of("@")
    arena.do("@", "shove", "t", *WINS)
    assert "30 feet" in arena.log
    assert arena.rules.vigour(arena["t"]) < 1


@pytest.mark.parametrize(("foe", "status"), [("thug", "dead"), ("gyth", "up")])
def test_a_shove_off_a_deck_ends_a_foe_that_cannot_fly(foe, status):
    arena = Arena("@ t _", {"@": BRAM, "t": foe}, terrain=DECK).turn_of("@")
    arena.do("@", "shove", "t", *WINS)
    assert arena["t"].status == status


def test_a_hero_shoved_off_a_deck_is_hurt_but_saved_by_a_line():
    arena = Arena("t @ _", {"@": "thug", "t": "bruiser"}, terrain=DECK).turn_of("t")
    arena.do("t", "shove", "@", *WINS)
    assert arena["@"].status != "dead"
    assert arena.cell("@") == arena.cells["@"]
    assert arena.rules.vigour(arena["@"]) < 1
