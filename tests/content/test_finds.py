import pytest

from engine.dice.stream import Dice
from engine.entries.beings import Arms
from engine.rules.registry import SYSTEMS
from engine.rules.repertoire import repertoire
from tests.arena import Arena, every, library

FINDS = [(system, name) for system, name in every("gear") if library(system).gear[name].tactic]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_has_eight_finds_that_change_tactics(system):
    finds = [gear for gear in library(system).gear.values() if gear.tactic]
    assert len({gear.tactic for gear in finds}) >= 8
    assert [gear.id for gear in finds if not (gear.found and 4 <= gear.price <= 6)] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_can_be_found_has_a_price_unless_it_is_ammunition(system):
    content = library(system)
    ammunition = {gear.comes_with for gear in content.gear.values()}
    for gear in content.gear.values():
        if gear.id in ammunition:
            assert not gear.price, gear.id
        elif gear.found or gear.id in content.setting.supplies:
            assert 1 <= gear.price <= 9, gear.id


def holding(system, name):
    content = library(system)
    cast = {"@": next(iter(content.heroes)), "t": content.setting.bystander}
    arena = Arena("@ . . t . .", cast, system=system)
    arena.stage.give(arena["@"], name, content.gear[name].bundle)
    return arena.turn_of("@")


@pytest.mark.parametrize(("system", "name"), [f for f in FINDS if library(f[0]).gear[f[1]].power])
def test_a_find_with_a_power_changes_the_fight(system, name):
    def state(arena):
        ground, foe = [arena.field.top(cell) for cell in arena.field.grid.cells], arena["t"]
        plight = list(foe.conditions), arena.rules.vigour(foe), foe.mind.lead
        return ground, len(arena.stage.standing()), plight

    def works(seed):
        arena, power = holding(system, name), library(system).gear[name].power
        arena.stage.dice, before = Dice(seed), state(arena)
        arena.do("@", f"power:{name}", None if power.aim == "self" else "t")
        return state(arena) != before

    assert any(map(works, "12345"))


@pytest.mark.parametrize(
    ("system", "name"), [f for f in FINDS if isinstance(library(f[0]).gear[f[1]], Arms)]
)
def test_a_weapon_that_is_found_can_be_taken_up(system, name):
    arena = holding(system, name)
    assert any(name in key for key in repertoire(arena.stage, arena["@"]))
