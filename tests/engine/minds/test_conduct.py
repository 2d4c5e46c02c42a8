import pytest

from engine.minds import conduct, perception
from engine.minds.morale import check_morale
from engine.rules.conditions import afflict, drop
from engine.world.commands import drive
from engine.world.events import Attacked
from tests.arena import Arena
from tests.engine.table import ADA, BRAM, Table, told

PAIR = {"@": ADA, "t": "thug"}
PARTY = {"@": ADA, "B": BRAM}


def act(arena, mark):
    """Plays one turn by the actor's mind, and returns the ids of those whom it attacked."""
    arena.turn_of(mark).stage.events.clear()
    drive(conduct.take_turn(arena.stage, arena[mark]))
    return [event.target.id for event in arena.stage.events if isinstance(event, Attacked)]


def test_a_brute_closes_and_a_shooter_takes_cover():
    arena = Arena("@ . . . . t", PAIR)
    assert act(arena, "t") == [arena["@"].id]
    drawing = """
        @ . . . . . . . .
         . . . . . . = 1 .
        . . . . . . . . t
    """
    arena = Arena(drawing, {"@": ADA, "t": "marksman"})
    assert act(arena, "t")
    assert arena.field.cover_from(arena.cell("@"), arena.cell("t"))


@pytest.mark.parametrize(("foe", "finds"), [("thug", False), ("wolf", True)])
def test_a_foe_goes_to_where_it_last_saw_someone_unless_it_has_their_scent(foe, finds):
    arena = Arena("1 . + @ . . . t", {"@": ADA, "t": foe})
    perception.track(arena.stage, arena["t"])
    arena.stage.place(arena["@"], arena.cell("1"))
    assert bool(act(arena, "t")) == finds
    assert finds or arena.cell("t") == arena.cells["@"]


def test_a_foe_that_has_lost_the_party_gives_up():
    arena = Arena("@ # . t", PAIR)
    for _ in range(perception.GIVES_UP_AFTER + 1):
        assert arena["t"].mind.alert
        act(arena, "t")
    assert not arena["t"].mind.alert


@pytest.mark.parametrize(("foe", "breaks"), [("footpad", True), ("zombie", False)])
def test_losses_test_morale_once(foe, breaks):
    arena = Arena("@ . t u", {"@": ADA, "t": foe, "u": foe})
    arena.dice.fraction = lambda: 0.0
    assert not check_morale(arena.stage, arena["t"])
    drop(arena.stage, arena["u"], "go down")
    assert check_morale(arena.stage, arena["t"]) == breaks
    arena["t"].mind.routed = False
    assert not check_morale(arena.stage, arena["t"])


@pytest.mark.parametrize(("row", "status"), [("@ . t . . >", "gone"), ("> @ . t .", "down")])
def test_a_routed_foe_leaves_by_an_exit_or_surrenders_when_cornered(row, status):
    arena = Arena(row, PAIR)
    arena["t"].mind.routed = True
    assert not act(arena, "t")
    assert arena["t"].status == status


def test_the_party_is_not_told_of_a_runaway_that_it_never_saw():
    arena = Arena("@ # t . >", PAIR)
    arena["t"].mind.routed, arena["t"].mind.spotted = True, False
    act(arena, "t")
    assert (arena["t"].status, told(arena.stage.events)) == ("gone", "")


def test_the_frightened_run_from_what_they_fear():
    arena = Arena("@ t . . . 1", PAIR)
    afflict(arena.stage, arena["t"], "frightened", 2, source=arena["@"])
    assert not act(arena, "t")
    assert arena.cell("t") == arena.cell("1")


def test_a_companion_follows_until_told_to_hold():
    table = Table("B @ . . . . . . . . . . . 1", PARTY)
    for _ in range(6):
        table.play("move", "1")
    assert table.gap("@", "B") == conduct.HEEL
    table.play("order:hold")
    for _ in range(6):
        table.play("move", "1")
    assert table.gap("@", "B") == conduct.HEEL + 6
    table.play("order:follow")
    for _ in range(6):
        table.play("wait")
    assert table.gap("@", "B") == conduct.HEEL


@pytest.mark.parametrize("companion", [BRAM, "fizz-tallowick", "jasper-valcourt"])
def test_a_companion_starts_no_fight(companion):
    drawing = """
        @ B . . . . t u
         . . . . . . v w
    """
    table = Table(drawing, {"@": ADA, "B": companion, **dict.fromkeys("tuvw", "thug")})
    table.play("sneak")
    gear = dict(table["B"].gear)
    table.stage.place(table["B"], table["B"].cell + 1)
    table.stage.world.time = 0
    for mark in "tuvw":
        table[mark].mind.tested_at = 0
    table.play("wait")
    assert (table["B"].gear, table.stage.scene.fight) == (gear, None)


@pytest.mark.parametrize(("order", "way"), [("follow", 1), ("hold", 0), ("fall-back", -1)])
def test_orders_decide_where_a_companion_fights(order, way):
    arena = Arena(". . @ . . B . . t", {**PAIR, "B": "bruiser"})
    arena["B"].mind.order = order
    act(arena, "B")
    moved = arena.cell("B") - arena.cells["B"]
    assert (moved > 0) - (moved < 0) == way


def test_a_companion_attacks_the_foe_pointed_out_and_then_follows_again():
    table = Table("t . B @ . . . u", {**PAIR, "B": "marksman", "u": "ironclad"})
    table.play("order:attack", "u")
    assert table["u"].mind.alert
    assert (table["B"].mind.order, table["B"].mind.focus) == ("attack", table["u"].id)

    arena = Arena("t . B . . . u @", {**PAIR, "B": "marksman", "u": "thug"})
    arena["B"].mind.order, arena["B"].mind.focus = "attack", arena["u"].id
    assert set(act(arena, "B")) == {arena["u"].id}
    drop(arena.stage, arena["u"], "go down")
    act(arena, "B")
    assert arena["B"].mind.order == "follow"
