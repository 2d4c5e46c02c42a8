import pytest

from engine.hexes.zones import cells_in
from engine.rules.conditions import drop, get_up
from engine.rules.movement import route, within_reach
from engine.rules.outcomes import paint
from tests.arena import Arena
from tests.engine.table import ADA, BRAM, Table, terrain

PAIR = {"@": ADA, "t": "thug"}
PASS, FAIL = "+++0", "---0"


def test_walking_into_a_door_opens_it_and_it_can_be_shut_again():
    arena = Arena("@ + 1 t", PAIR)
    assert not arena.stage.sees(arena["@"], arena.cell("t"))
    arena.do("@", "move", "1")
    arena.stage.place(arena["@"], arena.cells["@"])
    assert arena.stage.sees(arena["@"], arena.cell("t"))
    arena.do("@", "use", "+")
    assert not arena.stage.sees(arena["@"], arena.cell("t"))


def test_a_door_cannot_be_shut_on_someone_standing_in_it():
    arena = Arena("@ + t", PAIR)
    arena.do("t", "move", "+")
    assert arena.objection("@", "use", "+") == "Someone is in the way"


def test_someone_who_fell_in_a_doorway_does_not_get_up_inside_the_door():
    arena = Arena("@ + B", {"@": ADA, "B": BRAM})
    arena.do("B", "move", "+")
    drop(arena.stage, arena["B"], "go down")
    arena.do("@", "use", "+")
    get_up(arena.stage, arena["B"])
    assert arena.field.is_open(arena.cell("B"))


def test_a_locked_door_bars_the_way_until_it_is_picked_and_a_failure_is_heard():
    arena = Arena("t . @ % 1", {"@": "thug", "t": "thug"}, terrain={"%": "locked-door"})
    assert arena.objection("@", "move", "1") == "The way is blocked"
    arena.do("@", "use", "%", FAIL)
    assert terrain(arena, "%")[-1] == "locked-door"
    assert arena["t"].mind.lead == arena.cell("@")
    arena.turn_of("@").do("@", "use", "%", PASS)
    arena.do("@", "move", "%")
    assert arena.cell("@") == arena.cells["%"]


@pytest.mark.parametrize(
    ("row", "cover"), [("@ . . = t", 2), ("@ . . - t", 1), ("@ = . . t", 0), ("@ . . t =", 0)]
)
def test_cover_counts_only_beside_the_target_and_toward_the_shooter(row, cover):
    arena, bare = Arena(row, PAIR), Arena(row.replace("=", ".").replace("-", "."), PAIR)
    assert arena.field.cover_from(arena.cell("@"), arena.cell("t")) == cover
    odds, bare_odds = (one.forecast("@", "attack:revolver", "t") for one in (arena, bare))
    assert (odds.chances[0][1] < bare_odds.chances[0][1]) == bool(cover)
    assert ("cover" in str(odds.terms).lower()) == bool(cover)


@pytest.mark.parametrize(("traits", "hexes"), [([], 3), (["swim"], 6), (["flight"], 6)])
def test_water_halves_the_pace_of_all_but_swimmers_and_fliers(traits, hexes):
    arena = Arena("@ ~ ~ ~ ~ ~ ~ ~ 1 t", {"@": {"traits": traits}, "t": "thug"}).turn_of("@")
    assert max(cells_in(within_reach(arena.stage, arena["@"], 6))) == arena.cells["@"] + hexes
    arena.do("@", "move", "1")
    assert arena.cell("@") == arena.cells["@"] + hexes


def test_walking_into_a_friend_swaps_places():
    table = Table("@ B .", {"@": ADA, "B": BRAM})
    table.play("move", "B")
    assert (table.cell("@"), table.cell("B")) == (table.cells["B"], table.cells["@"])


def test_a_friend_can_be_passed_and_a_foe_cannot():
    arena = Arena("@ B 1 t 2", {**PAIR, "B": BRAM}).turn_of("@")
    arena.do("@", "move", "1")
    assert (arena.cell("@"), arena.cell("B")) == (arena.cells["1"], arena.cells["B"])
    assert arena.objection("@", "move", "2") == "The way is blocked"


def test_a_route_goes_round_a_hazard_when_it_can():
    arena = Arena("@ ^ 1\n . . .", {"@": ADA})
    way = route(arena.stage, arena["@"], arena.cell("1"))
    assert len(way) == 3
    assert arena.cell("^") not in way


def test_a_hazard_takes_its_toll_once_a_round():
    arena = Arena("@ ^ ^ 1 t", {"@": "thug", "t": "thug"}).turn_of("@")
    arena.do("@", "move", "1", FAIL, "+000")
    assert arena.log.count("the flames") == 1
    assert arena.rules.vigour(arena["@"]) < 1


@pytest.mark.parametrize("sneaking", [False, True])
def test_ice_trips_only_the_hasty(sneaking):
    arena = Arena("@ * .", {"@": "thug"}, terrain={"*": "ice"})
    arena.stage.scene.sneaking = sneaking
    arena.do("@", "move", "*", FAIL)
    assert ("prone" in arena["@"].conditions) != sneaking


def test_rubble_never_buries_an_exit():
    arena = Arena("@ 1 >", {"@": ADA})
    for mark in "1>":
        paint(arena.stage, arena.cell(mark), "rubble")
    assert (terrain(arena, "1"), terrain(arena, ">")) == (["rubble"], ["archway"])
