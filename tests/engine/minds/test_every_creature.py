import pytest

from engine.effects.passives import Power
from engine.minds import conduct
from engine.rules.conditions import afflict
from engine.world.commands import drive
from engine.world.events import Acted, Attacked
from tests.arena import Arena, library
from tests.engine.table import ADA, BRAM, Table, play_until

ROOM = """
    > . . . . . . . .
     . . . @ = . t . .
    . . B . . . . . >
"""
POWERS = [
    (creature.id, effect.name)
    for creature in library().creatures.values()
    for trait in creature.traits
    for effect in library().traits[trait].effects
    if isinstance(effect, Power)
]


@pytest.mark.parametrize("creature", library().creatures)
def test_a_creature_takes_its_turns_in_a_fight(creature):
    table = Table(ROOM, {"@": "thug", "B": "bruiser", "t": creature})
    events = []
    for _ in range(5):
        if table.stage.world.story.phase == "scene":
            table.play("wait")
            events += table.stage.events
    deeds = [e for e in events if isinstance(e, Acted | Attacked) and e.who.id == table["t"].id]
    assert table.stage.scene.fought
    assert deeds[1:] or table["t"].status != "up"


@pytest.mark.parametrize(("creature", "power"), POWERS)
def test_a_mind_finds_a_use_for_each_power(creature, power):
    def is_used(row):
        arena = Arena(row, {"@": ADA, "t": creature})
        for _ in range(3):
            drive(conduct.take_turn(arena.turn_of("t").stage, arena["t"]))
        return f"power:{power}" in arena["t"].spent

    assert any(map(is_used, ["@ . . . t . . .", "@ : : t . . .", "@ t . . ."]))


def test_a_companion_spends_a_cure_only_when_it_is_needed():
    table = Table("@ B", {"@": ADA, "B": BRAM})
    table.stage.give(table["B"], "antidote")
    table.play("wait")
    assert "antidote" in table["B"].gear
    afflict(table.stage, table["@"], "envenomed")
    play_until(table.game, lambda: "antidote" not in table["B"].gear, lambda: "wait", most=2)
    assert not table["@"].conditions
