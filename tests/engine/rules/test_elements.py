import pytest

from engine.dice.stream import Dice
from engine.effects.payloads import Burst, Harm
from engine.rules.elements import CURRENT_REACH, pour
from engine.rules.outcomes import Cause, apply, paint, wreck
from engine.rules.registry import SYSTEMS
from engine.rules.repertoire import repertoire
from engine.rules.strikes import Strike
from engine.world.commands import drive
from tests.arena import Arena, library
from tests.engine.rules.test_chain_reactions import pass_rounds
from tests.engine.table import BRAM

LEGEND = {
    "*": "oil", "%": "gas", "&": "steam", ",": "puddle", "_": "ice", "/": "sparks", "$": "flood",
    "(": "molten-iron",
}  # fmt: skip


def scene(drawing, system="xaos", **terrain):
    """Everyone is the system's bystander. `terrain` lays more under or over a mark."""
    marks = [mark for mark in drawing.split() if mark == "@" or mark.isalpha()]
    cast = dict.fromkeys(marks, library(system).setting.bystander)
    arena = Arena(drawing, cast, terrain=LEGEND, system=system)
    for name, where in terrain.items():
        for mark in where:
            arena.field.lay(arena.cells[mark], name.replace("_", "-"))
    return arena


def row(arena):
    """The topmost terrain of each hex."""
    return " ".join(arena.field.stack(cell)[-1].id for cell in arena.stage.grid.cells)


def strike(arena, mark, element, radius=None):
    effect, cell = Harm(severity=-9, element=element), arena.cells[mark]
    effect = effect if radius is None else Burst(radius=radius, effects=(effect,))
    drive(apply(arena.stage, [effect], Cause("test", arena["@"]), cell, arena.stage.at(cell)))


@pytest.fixture
def shocked(monkeypatch):
    """Watches a scene, and gives the marks of those whom a current reaches, as it does."""

    def watch(arena):
        marks, harm = [], arena.rules.harm

        async def noting(stage, actor, effect, cause, area):
            if cause == "current":
                marks.extend(mark for mark, one in arena.actors.items() if one is actor)
            return await harm(stage, actor, effect, cause, area)

        monkeypatch.setattr(arena.rules, "harm", noting)
        return marks

    return watch


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("element", ["fire", "electric"])
@pytest.mark.parametrize("fuel", ["oil", "gas"])
def test_a_flame_or_a_spark_lights_all_the_fuel_that_is_joined_at_once(system, element, fuel):
    arena = scene("@ 1 2 3 . 4", system, **{fuel: "1234"})
    strike(arena, "1", element)
    assert row(arena) == f"cobbles fire fire fire cobbles {fuel}"
    assert arena.log.count(f"The {library(system).terrain[fuel].name} ") == 1


def test_a_fire_lit_beside_oil_runs_along_it():
    arena = scene("@ 1 * *")
    paint(arena.stage, arena.cell("1"), "fire")
    assert row(arena) == "cobbles fire fire fire"


@pytest.mark.parametrize("heat", "^(")
def test_oil_that_is_spilt_on_something_hot_catches(heat):
    arena = scene(f"@ . . {heat}")
    pour(arena.stage, arena.stage.grid.cells[1:], "oil")
    assert row(arena) == "cobbles fire fire fire"


@pytest.mark.parametrize(("water", "left"), [("water", "water"), ("flood", "puddle")])
def test_oil_floats_and_burns_on_water(water, left):
    arena = scene("@ 1 2", **{water: "12"})
    pour(arena.stage, arena.stage.grid.cells[1:], "oil")
    for _ in range(2):
        strike(arena, "1", "fire")
        assert row(arena) == "cobbles fire fire"
    pass_rounds(arena, 6)
    assert row(arena) == f"cobbles {left} {left}"


def test_fire_on_water_makes_steam_and_the_water_stays():
    arena = scene("@ ~ 1 ,")
    pour(arena.stage, arena.stage.grid.cells[1:], "fire")
    assert row(arena) == "cobbles steam fire steam"
    assert "The water boils" in arena.log
    pass_rounds(arena, 9)
    assert row(arena) == "cobbles water cobbles puddle"


def test_water_on_fire_makes_steam_which_settles_as_a_puddle():
    arena = scene("@ ^ (")
    pour(arena.stage, arena.stage.grid.cells[1:], "puddle")
    assert row(arena) == "cobbles steam steam"
    pass_rounds(arena, 3)
    assert row(arena) == "cobbles puddle molten-iron"
    assert "goes out in a rush of steam" in arena.log
    assert "The steam settles" in arena.log


def test_a_rising_flood_drowns_a_fire():
    arena = scene("$ ^ @ . . . . . .")
    pass_rounds(arena, 40)
    assert "The fire goes out" in arena.log


def test_cold_freezes_water_kills_fire_and_condenses_steam():
    arena = scene("@ . ~ , ^ 1", steam="1")
    for mark in "~,^1":
        strike(arena, mark, "cold")
    assert row(arena) == "cobbles cobbles sheet-ice frozen-puddle smoke puddle"
    assert (arena.field.cost[arena.cell("~")], arena.field.is_wet(arena.cell("~"))) == (1, False)
    assert "The water freezes over." in arena.log


def test_fire_melts_ice_back_to_what_it_was():
    arena = scene("@ . ~ , _")
    pour(arena.stage, [arena.cell("~"), arena.cell(",")], "frost")
    strike(arena, ",", "fire", radius=1)
    assert row(arena) == "cobbles cobbles water puddle puddle"
    assert "The sheet ice melts." in arena.log


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_current_runs_through_water_and_steam_but_not_over_dry_ground(system, shocked):
    arena = scene("@ ~ A & b c d", system, puddle="Ad", steam="b")
    victims = shocked(arena)
    strike(arena, "~", "electric")
    assert victims == ["A", "b"]
    assert "The current runs through" in arena.log


def test_a_current_is_spent_after_a_few_hexes(shocked):
    arena = scene(f"@ 1 {'~ ' * (CURRENT_REACH - 1)}a b", water="1ab")
    victims = shocked(arena)
    strike(arena, "1", "electric")
    assert victims == ["a"]


def test_a_burst_sends_one_current_to_those_outside_it(shocked):
    arena = scene("@ . a 1 ~ ~ b", water="a1b")
    victims = shocked(arena)
    strike(arena, "1", "electric", radius=1)
    assert victims == ["b"]


@pytest.mark.parametrize(("medium", "caught"), [("water", []), ("steam", ["g"])])
def test_a_flier_is_above_the_water_but_not_the_steam(medium, caught, shocked):
    arena = Arena("@ ~ g", {"@": BRAM, "g": "gyth"})
    arena.field.lay(arena.cell("g"), medium)
    victims = shocked(arena)
    strike(arena, "~", "electric")
    assert victims == caught


def test_a_cable_makes_the_water_live_until_it_has_gone():
    arena = scene("1 ~ t . 2 @", water="t2")
    paint(arena.stage, arena.cell("1"), "sparks")
    pass_rounds(arena, 5)
    assert row(arena) == "sparks live-water live-water cobbles water cobbles"
    assert arena.log.count("The live cable electrifies the water.") == 1
    arena.roll("----", "++++")
    assert arena.rules.vigour(arena.turn_of("t")["t"]) < 1
    arena.field.clear(arena.cell("1"), "overlay")
    pass_rounds(arena, 2)
    assert "live-water" not in row(arena)


def test_a_cable_shocks_through_a_flood_and_lights_the_oil_beside_it(shocked):
    arena = scene("* * / t # @", flood="t")
    victims = shocked(arena)
    pass_rounds(arena, 1)
    assert victims == ["t"]
    assert row(arena).startswith("fire fire sparks")


@pytest.mark.parametrize(("thing", "spill"), [("brazier", "fire"), ("oil-drum", "oil")])
def test_what_is_tipped_over_goes_away_from_whoever_tips_it(thing, spill):
    arena = scene(". @ 1 . . .", **{thing: "1"})
    arena.do("@", "use", "1")
    assert row(arena) == f"cobbles cobbles splinters {spill} {spill} cobbles"


def test_a_water_main_carries_a_dynamo_s_shock_to_those_beyond_its_reach(shocked):
    arena = scene("@ 1 . . . t 2 A", dynamo="1", water_main="2")
    victims = shocked(arena)
    arena.do("A", "use", "2")
    arena.do("@", "use", "1")
    assert victims == ["t"]
    assert arena.rules.vigour(arena["@"]) == 1


def test_a_broken_dynamo_shocks_whoever_is_beside_it():
    arena = scene("@ . . 1 t", dynamo="1")
    arena.roll("++++")
    drive(wreck(arena.stage, arena.cell("1")))
    assert arena.rules.vigour(arena["t"]) < arena.rules.vigour(arena["@"])


def attack(system, weapon, drawing, seed, **terrain):
    """The bystander attacks `t` with a weapon that it has been given."""
    arena = scene(drawing, system, **terrain)
    content, hero = library(system), arena["@"]
    arena.stage.dice = Dice(str(seed))
    arena.stage.give(hero, weapon)
    arena.turn_of("@")
    for _ in range(2):
        actions = repertoire(arena.stage, hero).values()
        strikes = [a for a in actions if isinstance(a, Strike) and a.arms is content.gear[weapon]]
        if strikes:
            break
        drive(next(a for a in actions if a.item == weapon).perform(arena.stage, hero, hero.cell))
    return arena, lambda: drive(strikes[0].deliver(arena.stage, hero, arena["t"]))


@pytest.mark.parametrize(
    ("system", "weapon"),
    [("xaos", "galvanic-pistol"), ("uber", "thunder-pistol"), ("mechanoids", "arc-lance")],
)
def test_an_electric_weapon_shocks_the_others_in_its_victim_s_water(system, weapon, shocked):
    reached = set()
    for seed in range(12):
        arena, fire = attack(system, weapon, "@ t ~ u . v", seed, water="@tuv")
        victims = shocked(arena)
        fire()
        reached.update(victims)
    assert reached == {"u"}


@pytest.mark.parametrize(
    ("system", "weapon"),
    [("xaos", "coal-dust-grenade"), ("mechanoids", "laser-pistol"), ("mechanoids", "plasma-torch")],
)
def test_a_fiery_weapon_lights_the_oil_that_its_victim_stands_in(system, weapon):
    ends = set()
    for seed in range(12):
        arena, fire = attack(system, weapon, "@ . . . t * * * * *", seed, oil="t")
        fire()
        ends.add(row(arena).split()[-1])
    assert "fire" in ends
