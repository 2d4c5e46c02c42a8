import pytest
from msgspec.structs import replace

from content.store import load_library
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.errors import BrasshexError
from engine.generate.battlefields import drawn, lay_out
from engine.generate.drawings import bare_ground, hex_at, hex_in, painted
from engine.generate.grounds import survey_of
from engine.generate.parties import default_party
from engine.hexes.grid import grid_of
from engine.rules.registry import SYSTEMS
from engine.simulate.adjustments import adjusted
from engine.simulate.trials import prepare

ROOM = ("#######", "#.....#", "#..~..+", "#.....#", "#######")


@pytest.fixture
def library():
    return load_library("xaos")


def fight(party, foes, kind="", rows=(), system="xaos", **more):
    sides = Team(troops=tuple(party)), Team(troops=tuple(foes))
    return Encounter(system=system, sides=sides, map=Ground(kind=kind, rows=rows), **more)


def thugs(count=1, **more):
    return [Troop(creature="thug", count=count, **more)]


def gap(library, encounter, first, second):
    away = survey_of(library, encounter).foot.spread(first)
    return min(away[cell] for cell in second)


def terrain_of(plan):
    cells = grid_of(plan.columns, plan.rows).cells
    return [hex_in(plan, cell) for cell in cells], plan.exits, plan.light, plan.haze


@pytest.mark.parametrize("system", SYSTEMS)
def test_forty_a_side_stand_safely_and_at_their_distance_on_every_site(system):
    library = load_library(system)
    crowd = [Troop(creature=library.setting.bystander, count=40)]
    for seed, kind in enumerate(["open", *library.sites]):
        encounter = fight(crowd, crowd, kind, system=system, seed=str(seed), distance=7)
        plan, (first, second) = lay_out(library, encounter)
        assert len({*first, *second}) == 80
        assert {*first, *second} <= set(survey_of(library, encounter).safe)
        assert gap(library, encounter, first, second) == 7
        assert plan.exits


def test_the_number_of_foes_changes_neither_the_map_nor_the_partys_places(library):
    for kind in ("open", "streets", "caves"):
        laid = [
            lay_out(library, fight(default_party(library), thugs(count), kind, templates=("dank",)))
            for count in (1, 5, 20)
        ]
        assert laid[0].map == laid[1].map == laid[2].map
        assert laid[0].places[0] == laid[1].places[0] == laid[2].places[0]
        assert set(laid[0].places[1]) < set(laid[1].places[1]) < set(laid[2].places[1])


def test_brutes_stand_abreast_in_front_of_shooters(library):
    mixed = [Troop(creature="marksman", count=3), Troop(creature="bruiser", count=3)]
    encounter = fight(thugs(), mixed, "open")
    plan, (party, foes) = lay_out(library, encounter)
    grid = grid_of(plan.columns, plan.rows)
    away = [grid.distance(party[0], cell) for cell in foes]
    assert sum(away[:3]) > sum(away[3:])
    assert len({grid.position(cell)[1] for cell in foes}) >= 3


def test_the_open_field_is_bare_and_holds_five_hundred(library):
    plan, (first, second) = lay_out(library, fight(thugs(20), thugs(480), "open", distance=30))
    assert len({*first, *second}) == 500
    assert (len(plan.palette), plan.hidden, plan.light) == (2, {}, 2)


def test_a_site_is_made_once_and_each_caller_has_a_copy(library):
    encounter = fight(thugs(stats={"speed": 40}), thugs(), "manor")
    assert survey_of(adjusted(library, encounter), encounter) is survey_of(library, encounter)
    spoilt = lay_out(library, encounter).map
    spoilt.ground[:] = bytes(len(spoilt.ground))
    assert any(lay_out(library, encounter).map.ground)


def test_a_wave_comes_in_by_a_way_on_its_own_half(library):
    rows = ("#" * 16, ">" + "." * 14 + ">", "#" * 16)
    foes = [*thugs(at=((9, 1),)), *thugs(2, arrives=2)]
    placed = drawn(library, fight(thugs(at=((5, 1),)), foes, rows=rows))
    assert placed.sides[1].troops[1].at == ((14, 1), (15, 1))


def test_a_side_is_drawn_up_at_its_distance_from_one_that_is_placed(library):
    encounter = fight(thugs(2, at=((3, 4), (5, 6))), thugs(4), "open", distance=6)
    assert gap(library, encounter, *lay_out(library, encounter).places) == 6


@pytest.mark.parametrize(
    ("foes", "message"),
    [
        (thugs(at=((0, 0),)), r"foes 1 \(thug\): at: \[0, 0\] is no place to stand: brick wall"),
        (thugs(at=((7, 1),)), r"off the map, which runs from \[0, 0\] to \[6, 4\]"),
        (thugs(at=((1, 1),)), r"taken by party 1 \(thug\)"),
        (thugs(at=((2, 1), (3, 1))), "2 places, but its count is 1"),
        (thugs(20), "no room for everyone"),
        (thugs(500), "at most 500 combatants"),
    ],
)
def test_whoever_cannot_be_stood_on_the_map_is_named(library, foes, message):
    with pytest.raises(BrasshexError, match=message):
        lay_out(library, fight(thugs(at=((1, 1),)), foes, rows=ROOM))


def test_a_distance_that_a_site_cannot_give_is_refused(library):
    with pytest.raises(BrasshexError, match=r"at most \d+ hexes apart"):
        lay_out(library, fight(thugs(), thugs(), "airship", distance=90))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_drawn_encounter_is_the_same_fight(system):
    library = load_library(system)
    bystander = library.setting.bystander
    foes = [Troop(creature=bystander, count=2), Troop(creature=bystander, arrives=1)]
    templates = ("ancient", "foggy", "volatile", "dim")
    for kind in ("open", *library.sites, ""):
        made = fight(default_party(library)[:1], foes, kind, system=system, templates=templates)
        before, after = lay_out(library, made), lay_out(library, drawn(library, made))
        assert before.places == after.places
        assert terrain_of(before.map) == terrain_of(after.map)
    assert prepare(library, made).fight(0) == prepare(library, drawn(library, made)).fight(0)


def test_a_template_scatters_on_a_drawing_once_and_never_on_someone(library):
    row = tuple((column, 3) for column in range(12))
    rows = bare_ground(12, 8).rows
    encounter = fight(thugs(12, at=row), thugs(), rows=rows, templates=("dilapidated",))
    assert "pit" in lay_out(library, encounter).map.palette
    shown = replace(encounter, map=replace(encounter.map, shows=("dilapidated",)))
    assert "pit" not in lay_out(library, shown).map.palette


@pytest.mark.parametrize(
    ("rows", "exits"),
    [
        (("#####", "#..>#", "#...."), [(3, 1)]),
        (ROOM, [(6, 2)]),
        (("#####", "#...#", "#####"), [(1, 1), (3, 1)]),
    ],
)
def test_every_drawing_has_a_way_out(library, rows, exits):
    plan = lay_out(library, fight(thugs(), thugs(), rows=rows)).map
    assert list(map(grid_of(plan.columns, plan.rows).position, plan.exits)) == exits


def test_painting_stacks_by_layer_and_keeps_the_legend_tidy(library):
    ground = Ground(rows=ROOM)
    assert painted(library, ground, (0, 0), "door").rows[0] == "+######"
    burning = painted(library, painted(library, ground, (3, 2), "statue"), (3, 2), "smoke")
    assert hex_at(library, burning, (3, 2)).stack == ("water", "statue", "smoke")
    assert len(burning.legend) == 1
    assert painted(library, burning, (3, 2), "water") == ground
    assert painted(library, ground, (1, 1), "dart-trap", hidden=True).rows[1] == "#^....#"


def test_every_terrain_can_be_painted_on_one_map(library):
    ground = bare_ground(len(library.terrain), 1)
    for column, name in enumerate(library.terrain):
        ground = painted(library, ground, (column, 0), name)
    tops = [hex_at(library, ground, (column, 0)).stack[-1] for column in range(len(ground.rows[0]))]
    assert tops == list(library.terrain)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_default_party_has_mixed_roles(system):
    library = load_library(system)
    roles = [library.heroes[troop.creature].role for troop in default_party(library)]
    assert len(roles) == 4
    assert len(set(roles)) == min(4, len({hero.role for hero in library.heroes.values()}))
