import pytest

from engine.effects.payloads import Harm
from engine.play.arrivals import JOURNEY
from engine.rules.fight import close_fight
from engine.rules.mechanoids import links
from engine.world.commands import drive
from tests.engine.rules.mechanoids.yard import WILD, modifiers, yard

KEEPER = {"drones": ["wasp", "lancet"]}


def launched(key="autonomous:wasp", drawing=". @ . t", dice=(4, 1)):
    arena = yard(drawing, KEEPER)
    arena.do("@", key, None, *dice)
    arena.actors["D"] = arena.stage.world.actors[-1]
    if arena["D"].id not in arena.stage.scene.fight.order:
        arena.stage.scene.fight.order.append(arena["D"].id)
    return arena


@pytest.mark.parametrize(
    ("dice", "drones", "actions"), [((3, 1), 0, 0), ((4, 1), 1, 0), ((6, 2, 1), 1, 1)]
)
def test_start_up_costs_two_power_and_is_free_on_a_raise(dice, drones, actions):
    arena = yard(". @ . t", KEEPER)
    arena.do("@", "autonomous:wasp", None, *dice)
    sheet = arena["@"].sheet
    assert (sheet.power, len(sheet.detached), sheet.turn.actions) == (8, drones, actions)


def test_a_docked_drone_is_a_hard_point():
    assert not yard("@ . t", KEEPER).objection("@", "attack:wasp-sting", "t")
    arena = launched().turn_of("@")
    assert arena.objection("@", "attack:wasp-sting", "t") == "Its drone is not docked"


def test_three_rounds_then_upkeep_then_a_restart_for_three():
    arena = launched()
    assert [arena.turn_of("D")["@"].sheet.power for _ in range(5)] == [8, 8, 8, 7, 6]
    arena.answer(upkeep=1)
    assert arena.turn_of("D")["D"].status == "down"
    arena.turn_of("@").do("@", "autonomous:wasp", None, 4, 1)
    assert (arena["D"].status, arena["@"].sheet.power) == ("up", 3)


def test_control_reaches_four_times_vigor():
    arena = yard("@ t", {"attributes": {"vigor": 8}})
    assert links.control_range(arena.stage, arena["@"]) == 32


def test_out_of_control_a_drone_runs_on_its_battery():
    arena = launched(drawing="t . @ " + ". " * 24 + "1")
    drone = arena["D"]
    arena.stage.place(drone, arena.cell("1"))
    drone.sheet.link.rounds, drone.sheet.power = 0, 1
    assert arena.objection("@", "beam:wasp") == "Out of control range"
    assert [arena.turn_of("D")["D"].status for _ in range(2)] == ["up", "down"]
    assert arena["@"].sheet.power == 8


def test_beaming_one_power_costs_two_and_needs_sight():
    arena = launched(drawing="1 # . @ . t")
    arena["D"].sheet.power = 1
    arena.do("@", "beam:wasp")
    assert (arena["@"].sheet.power, arena["D"].sheet.power) == (6, 2)
    arena.do("@", "reclaim:wasp")
    assert (arena["@"].sheet.power, arena["D"].sheet.power) == (7, 0)
    arena.stage.place(arena["D"], arena.cell("1"))
    assert arena.objection("@", "beam:wasp") == "Out of sight"


def test_a_synchronous_drone_shares_its_masters_card_target_and_penalty():
    arena = launched("synchronous:wasp").turn_of("@")
    arena.roll(0, 51)
    order = arena.rules.turn_order(arena.stage, arena.stage.world.actors)
    assert order == [arena["t"], arena["@"], arena["D"]]
    assert modifiers(arena, "attack:gun", "t") == {"2 attacks": -2}
    arena.do("@", "attack:gun", "t", 2, 2, 6, 1, 5, 5)
    assert "wasp stings" in arena.log
    assert arena["t"].status == "dead"


@pytest.mark.parametrize(("mode", "gang"), [("autonomous", 1), ("synchronous", 0)])
def test_only_an_autonomous_drone_gangs_up(mode, gang):
    arena = launched(f"{mode}:wasp", ". @ t 1")
    arena.stage.place(arena["D"], arena.cell("1"))
    assert modifiers(arena, "attack:club", "t").get("Gang-up", 0) == gang


def test_a_foes_drone_stops_when_its_master_falls():
    arena = yard("@ . t .", t=WILD | KEEPER).turn_of("t")
    arena.do("t", "autonomous:wasp", None, 4, 1)
    assert len(arena.stage.standing("foes")) == 2
    drive(arena.rules.harm(arena.stage, arena["t"], Harm(severity=9, exact=True), "x", False))
    assert arena.stage.standing("foes") == []


def test_drones_dock_after_a_fight_and_return_their_power():
    arena = launched("autonomous:lancet")
    assert arena["@"].sheet.power == 6
    close_fight(arena.stage)
    assert (arena["D"].status, arena["@"].sheet.detached, arena["@"].sheet.power) == ("gone", {}, 8)


def test_a_journey_rebuilds_a_wrecked_drone_and_brings_power_back():
    arena = launched()
    hero = arena["@"]
    arena.stage.set_status(arena["D"], "dead")
    hero.sheet.power = 0
    close_fight(arena.stage)
    assert list(hero.sheet.detached) == ["wasp"]
    arena.stage.world.time += JOURNEY
    arena.rules.stand_down(arena.stage, hero)
    assert (hero.sheet.detached, hero.sheet.power) == ({}, 6)


@pytest.mark.parametrize(
    ("gun", "pack", "price"),
    [("laser-pistol", 10, 2), ("laser-rifle", 20, 4), ("mining-laser", 30, 6)],
)
def test_recharging_a_pack(gun, pack, price):
    arena = yard("@ . t", {"gear": {gun: 1}})
    sheet = arena["@"].sheet
    sheet.drained[gun] = pack
    assert arena.objection("@", f"attack:{gun}", "t") == "Its power pack is flat"
    arena.do("@", f"recharge:{gun}")
    assert (sheet.power, sheet.drained, sheet.turn.actions) == (10 - price, {}, 0)


def test_a_weapon_needs_a_hard_point():
    arena = yard("@ . t", {"gear": {"rivet-gun": 1, "coil-gun": 1}})
    close_fight(arena.stage)
    assert arena["@"].sheet.mounted == ["rivet-gun"]
    assert arena.action("@", "mount:coil-gun").worth(arena.stage, arena["@"], -1, -1) > 0
    arena.do("@", "mount:coil-gun")
    assert arena["@"].sheet.mounted == ["coil-gun"]
    assert not arena.objection("@", "attack:coil-gun", "t")


def test_a_synchronous_drone_out_of_its_masters_sight_does_not_attack():
    arena = launched("synchronous:wasp", "1 # . @ . t").turn_of("@")
    assert modifiers(arena, "attack:gun", "t") == {"2 attacks": -2}
    arena.stage.place(arena["D"], arena.cell("1"))
    assert modifiers(arena, "attack:gun", "t") == {}


def test_a_drones_harm_is_credited_to_its_master():
    arena = launched().turn_of("D")
    arena.do("D", "attack:wasp-sting", "t", 5, 5, 5)
    assert arena.stage.ledger.dealt == {arena["@"].id: 1}


def test_a_wrecked_drone_is_not_mistaken_for_whoever_next_has_its_number():
    arena = launched()
    arena.stage.set_status(arena["D"], "dead")
    close_fight(arena.stage)
    arena.stage.set_status(arena["D"], "up")
    assert links.drone_of(arena.stage, arena["@"], "wasp") is None
