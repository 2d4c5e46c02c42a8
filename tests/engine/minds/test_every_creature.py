import pytest

from engine.effects.passives import Power
from engine.effects.payloads import Harm
from engine.minds import conduct
from engine.rules.conditions import afflict
from engine.rules.registry import SYSTEMS
from engine.world.commands import drive
from engine.world.events import Acted, Attacked
from tests.arena import Arena, every, library
from tests.engine.table import ADA, BRAM, Table, play_until

ROOM = """
    > . . . . . . . .
     . . . @ = . t . .
    . . B . . . . . >
"""
POWERS = [
    (system, creature.id, effect.name)
    for system in SYSTEMS
    for creature in library(system).creatures.values()
    for trait in creature.traits
    for effect in library(system).traits[trait].effects
    if isinstance(effect, Power)
]


def wound(arena, actor):
    for severity in (2, 2, 2, 3, 3, 3):
        if arena.rules.vigour(actor) > 0.7:
            blow = Harm(severity=severity, exact=True, ignores_armour=True)
            drive(arena.rules.harm(arena.stage, actor, blow, "test", False))


def sparring_partners(system):
    """The two brutes who are nearest to a common tough in strength."""
    content = library(system)
    brutes = [c for c in content.creatures.values() if c.role == "brute"]
    return [brute.id for brute in sorted(brutes, key=lambda c: abs(c.threat - 1))[:2]]


@pytest.mark.parametrize(("system", "creature"), every("creatures"))
def test_a_creature_takes_its_turns_in_a_fight(system, creature):
    one, other = sparring_partners(system)
    table = Table(ROOM, {"@": one, "B": other, "t": creature}, system=system)
    events = []
    for _ in range(5):
        if table.stage.world.story.phase == "scene":
            table.play("wait")
            events += table.stage.events
    deeds = [e for e in events if isinstance(e, Acted | Attacked) and e.who.id == table["t"].id]
    assert table.stage.scene.fought
    assert deeds[1:] or table["t"].status != "up" or table.stage.has(table["t"], "helpless")


@pytest.mark.parametrize(("system", "creature", "power"), POWERS)
def test_a_mind_finds_a_use_for_each_power(system, creature, power):
    hero = next(iter(library(system).heroes))

    def is_used(row):
        friend = {"u": hero} if "u" in row else {}
        arena = Arena(row, {"@": hero, "t": creature} | friend, system=system)
        if friend:
            wound(arena, arena["u"])
        for _ in range(3):
            drive(conduct.take_turn(arena.turn_of("t").stage, arena["t"]))
        return f"power:{power}" in arena["t"].spent

    alone = "@ . . . t . . .", "@ : : t . . .", "@ t . . ."
    with_a_hurt_friend = "@ : : : : : : : : t u . . . .", "@ : : : : : : : : . . t : u"
    assert any(map(is_used, alone + with_a_hurt_friend))


def test_a_companion_spends_a_cure_only_when_it_is_needed():
    table = Table("@ B", {"@": ADA, "B": BRAM})
    table.stage.give(table["B"], "antidote")
    table.play("wait")
    assert "antidote" in table["B"].gear
    afflict(table.stage, table["@"], "envenomed")
    play_until(table.game, lambda: "antidote" not in table["B"].gear, lambda: "wait", most=2)
    assert not table["@"].conditions
