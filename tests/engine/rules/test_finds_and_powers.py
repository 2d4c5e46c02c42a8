import pytest

from engine.rules import fight
from engine.rules.conditions import afflict, drop, shed
from engine.rules.repertoire import repertoire
from engine.world.state import ROUND
from tests.arena import Arena
from tests.engine.table import ADA, BRAM, Table, terrain

PAIR = {"@": ADA, "t": "thug"}
PASS, FAIL = "+++0", "---0"


def test_a_chest_gives_up_its_loot_once():
    arena = Arena("@ $", {"@": ADA}, terrain={"$": "chest"})
    arena.field.map.litter[arena.cell("$")] = {"antidote": 2}
    arena.do("@", "use", "$")
    assert arena["@"].gear["antidote"] == 2
    assert not arena.objection("@", "power:antidote", "@")
    assert arena.objection("@", "use", "$") == "Nothing to use there"


def test_a_fallen_foe_drops_its_gear_for_the_leader_to_walk_over():
    arena = Arena("@ t B", {"@": ADA, "t": "marksman", "B": BRAM})
    drop(arena.stage, arena["t"], "go down")
    arena.do("B", "move", "t")
    assert "rifle" not in arena["B"].gear
    arena.do("@", "move", "t")
    assert (arena["@"].gear["rifle"], arena["t"].gear, arena.field.map.litter) == (1, {}, {})


def test_a_hidden_trap_catches_the_party_and_not_those_who_live_there():
    arena = Arena("@ 1 t", {"@": "thug", "t": "thug"})
    arena.field.map.hidden[arena.cell("1")] = "dart-trap"
    arena.do("t", "move", "1")
    assert terrain(arena, "1") == ["cobbles"]
    arena.stage.place(arena["t"], arena.cells["t"])
    arena.do("@", "move", "1", FAIL)
    assert terrain(arena, "1")[-1] == "dart-trap"
    assert arena.rules.vigour(arena["@"]) < 1


def test_a_good_search_finds_the_traps_nearby():
    arena = Arena("@ . . 1 2", {"@": "thug"})
    hidden = arena.field.map.hidden
    hidden |= {arena.cell(mark): "dart-trap" for mark in "12"}
    arena.do("@", "search", None, FAIL)
    assert len(hidden) == 2
    arena.rules.stand_down(arena.stage, arena["@"])
    arena.do("@", "search", None, PASS)
    assert list(hidden) == [arena.cell("2")]
    assert arena.field.is_hazard(arena.cell("1"))


@pytest.mark.parametrize("beyond", ["cobbles", "molten-iron", "archway"])
def test_a_hidden_passage_opens_over_plain_floor(beyond):
    arena = Arena("@ # *", {"@": ADA}, terrain={"*": beyond})
    arena.field.map.hidden[arena.cell("#")] = "secret-door"
    assert arena.objection("@", "move", "#")
    arena.do("@", "search", None, PASS)
    arena.do("@", "move", "#")
    assert terrain(arena, "#") == ["cobbles", "open-door"]


def test_a_draught_raises_a_fallen_friend_and_is_used_up():
    arena = Arena("@ B", {"@": ADA, "B": BRAM})
    arena["B"].sheet.wounds[0] = 4
    drop(arena.stage, arena["B"], "go down")
    arena.do("@", "power:revitalizer", "B")
    assert arena["B"].status == "up"
    assert "power:revitalizer" not in repertoire(arena.stage, arena["@"])


def test_a_smoke_bomb_covers_the_hexes_that_it_showed():
    arena = Arena("@ . . . 1 . . t", PAIR).turn_of("@")
    area = arena.forecast("@", "power:smoke-bomb", "1").area
    assert arena.objection("@", "power:smoke-bomb", "t") == "Too far"
    arena.do("@", "power:smoke-bomb", "1")
    assert sorted(area) == [cell for cell in arena.stage.grid.cells if arena.field.overlay(cell)]
    assert not arena.stage.sees(arena["t"], arena.cell("@"))


def test_a_foe_caught_in_a_flash_knows_that_it_is_under_attack():
    table = Table("@ . . . . t", {"@": "jasper-valcourt", "t": "thug"})
    table["t"].mind.tested_at, table.stage.scene.sneaking = 0, True
    table.play("power:flash-powder", "t")
    assert table["t"].mind.alert


def test_a_summons_brings_help_once_a_scene():
    arena = Arena("@ . . t .", {"@": ADA, "t": "gang-boss"}).turn_of("t")
    arena.do("t", "power:Whistle")
    assert [foe.kind for foe in arena.stage.standing("foes")] == ["gang-boss", "thug"]
    assert arena.turn_of("t").objection("t", "power:Whistle") == "Used up"


def test_a_web_holds_its_victim_until_it_is_torn():
    arena = Arena("@ 1 . t", {"@": "thug", "t": "giant-spider"}).turn_of("t")
    arena.do("t", "power:Web", "@", FAIL)
    assert arena.turn_of("@").objection("@", "move", "1") == "Webbed"
    arena.do("@", "escape:webbed", None, PASS)
    assert "webbed" not in arena["@"].conditions


@pytest.mark.parametrize("rounds", [1, 2, 3])
@pytest.mark.parametrize("order", ["@t", "t@"])
def test_a_condition_lasts_so_many_of_the_bearers_own_turns(order, rounds):
    cast = {mark: PAIR[mark] for mark in order}
    arena, afflicted = Arena("@ . t", cast), 0
    for number in range(5):
        for mark in order:
            arena.turn_of(mark)
            if (number, mark) == (0, "t"):
                afflict(arena.stage, arena["@"], "sickened", rounds)
            afflicted += mark == "@" and "sickened" in arena["@"].conditions
        fight.close_turn(arena.stage)
        arena.stage.world.time += ROUND
    assert afflicted == rounds


def test_a_condition_wears_off_out_of_danger_too():
    table = Table("@ .", {"@": ADA})
    afflict(table.stage, table["@"], "sickened", 2)
    for _ in range(2 * ROUND):
        assert "sickened" in table["@"].conditions
        table.play("wait")
    assert not table["@"].conditions


def test_a_shorter_dose_does_not_cut_a_condition_short_and_a_disease_outlasts_the_scene():
    arena = Arena("@ .", {"@": ADA})
    for condition, rounds in (("sickened", 3), ("sickened", 1), ("consumption", 0)):
        afflict(arena.stage, arena["@"], condition, rounds)
    assert arena["@"].conditions["sickened"].until == 3 * ROUND
    shed(arena.stage, arena["@"])
    assert list(arena["@"].conditions) == ["consumption"]
