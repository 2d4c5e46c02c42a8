"""Each thing that a sharp mind does, on a map drawn to call for it."""

import pytest

from engine.effects.payloads import Harm
from engine.minds import conduct, perception
from engine.rules.conditions import drop
from engine.world.commands import drive
from engine.world.events import Acted, Attacked, Decided
from tests.arena import Arena

SWORD = {"id": "sword", "name": "sword", "verb": "cut", "bonus": 2, "damage": 2}
GUN = SWORD | {"id": "gun", "name": "gun", "ranges": (60, 70, 80)}


def fighter(weapon=SWORD, **more):
    """One attack a turn, and nothing to trade."""
    return {"attacks": [weapon], "combat_actions": 1, "defensive_actions": 0, "courage": 1} | more


BRUTE, SHOOTER = fighter(), fighter(GUN, role="shooter")


def turn(arena, mark):
    arena.turn_of(mark).stage.events.clear()
    drive(conduct.take_turn(arena.stage, arena[mark]))
    return arena.stage.events


def victims(arena, mark):
    return [event.target.name for event in turn(arena, mark) if isinstance(event, Attacked)]


def gap(arena, one, other):
    return arena.stage.grid.distance(arena.cell(one), arena.cell(other))


def wound(arena, mark, boxes):
    blow = Harm(severity=boxes, exact=True, ignores_armour=True)
    drive(arena.rules.harm(arena.stage, arena[mark], blow, "test", False))


@pytest.mark.parametrize(("tactics", "is_covered"), [("full", True), ("charge", False)])
def test_a_shooter_fires_from_cover(tactics, is_covered):
    drawing = """
        @ . . . . . . . .
         . . . . . . = . .
        . . . . . . . . t
    """
    arena = Arena(drawing, {"@": SHOOTER, "t": SHOOTER})
    arena["t"].mind.tactics = tactics
    assert victims(arena, "t") == ["@"]
    assert bool(arena.field.cover_from(arena.cell("@"), arena.cell("t"))) is is_covered


def test_a_shooter_keeps_out_of_a_swordsmans_reach():
    arena = Arena("@ . . . t . . . . . . .", {"@": BRUTE, "t": SHOOTER})
    assert victims(arena, "t") == ["@"]
    assert gap(arena, "@", "t") > arena.rules.movement(arena["@"]) + 1


@pytest.mark.parametrize(("temperament", "is_patient"), [("steady", True), ("reckless", False)])
def test_the_patient_let_the_foe_come_but_not_for_ever(temperament, is_patient):
    row = " ".join(["@", *"." * 14, "t"])
    arena = Arena(row, {"@": BRUTE, "t": fighter(temperament=temperament)})
    for _ in range(2):
        turn(arena, "t")
    assert (gap(arena, "@", "t") > arena.rules.movement(arena["@"]) + 1) is is_patient
    assert any(victims(arena, "t") for _ in range(3))


def test_it_flanks_the_foe_whom_a_friend_has_engaged():
    drawing = """
        . . A . . . .
         . . . . . t .
        u . . . . . .
         @ . . . . . .
    """
    arena = Arena(drawing, {"@": BRUTE, "A": BRUTE, "t": BRUTE, "u": BRUTE})
    assert victims(arena, "t") == ["@"]


def test_it_finishes_the_wounded_rather_than_hit_the_nearest():
    arena = Arena("A @ . . . t", {"@": BRUTE, "A": BRUTE, "t": SHOOTER})
    wound(arena, "A", 4)
    assert victims(arena, "t") == ["A"]


def test_it_picks_out_the_foe_who_is_the_greater_danger():
    feeble = fighter(GUN | {"bonus": -1, "damage": -2})
    arena = Arena("A @ . . . t", {"@": feeble, "A": SHOOTER, "t": SHOOTER})
    assert victims(arena, "t") == ["A"]


def test_when_outnumbered_it_waits_in_a_narrow_place():
    drawing = """
        # # # # # # # # # # # # # # # # #
         . . . . . . . . . . . . # . . . #
        @ . . . . . . . . . . . # . . . #
         A . . . . . . . . . . . 1 . . t #
        . . . . . . . . . . . . # . . . #
         . . . . . . . . . . . . # . . . #
        # # # # # # # # # # # # # # # # #
    """
    arena = Arena(drawing, {"@": BRUTE, "A": BRUTE, "t": fighter(speed=15)})
    turn(arena, "t")
    assert arena.cell("t") == arena.cell("1")


def test_it_steps_out_of_a_fire_and_walks_round_one():
    drawing = """
        @ ^ t
         . . .
    """
    arena = Arena(drawing, {"@": BRUTE, "t": BRUTE})
    assert victims(arena, "t") == ["@"]
    assert not arena["t"].sheet.wounds[0]
    arena.field.lay(arena.cell("t"), "steam")
    turn(arena, "t")
    assert not arena.field.is_hazard(arena.cell("t"))


def test_it_goes_round_a_foe_to_shove_it_over_an_edge():
    drawing = """
        . . . .
         : @ . .
        . . . t
    """
    weakling = fighter(SWORD | {"bonus": -1, "damage": -3}, attributes={"strength": 3})
    arena = Arena(drawing, {"@": BRUTE, "t": weakling})
    assert any("Shove" in e.choice for e in turn(arena, "t") if isinstance(e, Decided))


def test_it_shoots_a_keg_that_foes_are_standing_by():
    drawing = """
        . @ . . . . . . .
         A ! . . . . . . t
        . B . . . . . . .
    """
    cast = {"@": BRUTE, "A": BRUTE, "B": BRUTE, "t": SHOOTER | {"speaks": True}}
    says = [event.says for event in turn(Arena(drawing, cast), "t") if isinstance(event, Acted)]
    assert "cut the powder keg" in says


@pytest.mark.parametrize(("row", "throws"), [("@ A . . . t", True), ("@ A u . . t", False)])
def test_it_throws_a_grenade_only_clear_of_its_friends(row, throws):
    cast = {
        "@": BRUTE,
        "A": BRUTE,
        "t": fighter(gear={"grenade": 1}, speed=0, skills={"thrown": 2}),
    }
    friends = {"u": fighter(constitution=(1, 0, 0))} if "u" in row else {}
    arena = Arena(row, cast | friends)
    turn(arena, "t")
    assert ("grenade" not in arena["t"].gear) is throws


def test_a_companion_never_catches_the_player_in_a_blast():
    thrower = fighter(gear={"grenade": 1}, speed=0, skills={"thrown": 2})
    cast = {"@": fighter(armour=9), "B": thrower, **dict.fromkeys("tuv", BRUTE)}
    arena = Arena("B . . . t u v @", cast)
    turn(arena, "B")
    assert "grenade" in arena["B"].gear
    arena.stage.world.leader = arena["B"].id
    turn(arena, "B")
    assert "grenade" not in arena["B"].gear


def test_a_medic_goes_to_a_fallen_friend():
    medic = fighter(skills={"first-aid": 4})
    arena = Arena("@ : . u . . t", {"@": BRUTE, "t": medic, "u": BRUTE})
    wound(arena, "u", 6)
    assert arena["u"].status == "down"
    turn(arena, "t")
    assert arena["u"].status == "up"


@pytest.mark.parametrize(("guards", "victim"), [(True, "A"), (False, "@")])
def test_a_guard_goes_for_whoever_is_at_its_chief(guards, victim):
    guard = fighter(GUN, temperament="loyal", speed=0)
    arena = Arena("t . . @ . . A u", {"@": BRUTE, "A": BRUTE, "t": guard, "u": BRUTE})
    wound(arena, "@", 1)
    if guards:
        arena["t"].mind.guards = arena["u"].id
    assert victims(arena, "t") == [victim]


def test_one_who_is_outmatched_calls_for_help_once():
    arena = Arena("@ . t + . . u", {"@": "ada-quill", "t": "thug", "u": "thug"})
    arena["u"].mind.alert, arena["u"].mind.band = False, 1
    perception.track(arena.stage, arena["t"])
    assert (arena["u"].mind.alert, arena["u"].mind.lead) == (True, arena.cell("@"))
    assert arena.log.count("for help") == 1


def test_one_who_finds_nobody_where_it_looked_tries_round_the_corner():
    arena = Arena("@ . . . . . . . + . . . t", {"@": BRUTE, "t": BRUTE})
    arena["t"].mind.lead = arena.cell("t")
    turn(arena, "t")
    assert arena.cell("t") < arena.cells["t"]


def test_a_choice_gives_its_reason_and_an_intent_lapses_with_its_object():
    arena = Arena("@ . . t", {"@": BRUTE, "t": BRUTE})
    move, blow = (event for event in turn(arena, "t") if isinstance(event, Decided))
    assert move.reason.startswith("to attack the @ with the sword, worth 0.")
    assert blow.choice == "Attack: sword → @"
    assert arena["t"].mind.intent == "Attacking you"
    drop(arena.stage, arena["@"], "go down")
    assert arena["t"].mind.intent == "Looking for the next foe"
