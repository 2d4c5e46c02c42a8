import pytest
from msgspec.structs import replace

from content.encounters import checked
from content.store import load_library
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.errors import UnknownName
from engine.generate.compositions import Wish, compose
from engine.generate.creatures import creature_of
from engine.generate.parties import default_party
from engine.generate.shapes import SHAPES
from engine.generate.themes import themes_for
from engine.generate.threat import threat_of
from engine.rules.registry import SYSTEMS


def composed(system="xaos", seed="1", ground=None, **wish):
    """Foes with three quarters of the party's threat."""
    library = load_library(system)
    sides = Team(troops=default_party(library)), Team(troops=())
    setting = Encounter(system=system, seed=seed, sides=sides, map=ground or Ground())
    budget = 0.75 * threat_of(library, sides[0].troops)
    return library, budget, compose(library, setting, budget, Wish(**wish))


def kinds(encounter):
    return {troop.creature for troop in encounter.sides[1].troops}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_shape_spends_its_budget_on_one_faction_and_can_be_fought(system, shape):
    library, budget, encounter = composed(system, shape=shape)
    party, foes = encounter.sides
    assert checked(library, encounter) == encounter
    assert threat_of(library, foes.troops) == pytest.approx(budget, rel=0.2)
    assert any(
        kinds(encounter) <= {*one.members, *one.lieutenants, *one.villains.values()}
        for one in library.factions.values()
    )
    assert encounter.name and foes.size <= 12
    assert party.surprised == (shape.id == "ambush")
    assert foes.troops[0].leader or "boss" not in shape.id
    assert foes.size <= 3 or shape.id != "boss"


def test_seeds_give_different_foes_of_several_roles_and_a_seed_gives_the_same():
    made = [composed(seed=str(seed))[2] for seed in range(8)]
    creatures = load_library("xaos").creatures
    assert len({frozenset(kinds(one)) for one in made}) >= 6
    assert all(len({creatures[name].role for name in kinds(one)}) > 1 for one in made)
    assert composed(seed="0")[2] == made[0]


def test_the_wishs_own_seed_changes_the_foes_and_keeps_the_map():
    library, budget, first = composed(ground=Ground(kind="manor"))
    others = [compose(library, first, budget, Wish(seed=seed)) for seed in "abc"]
    assert all((one.map, one.seed) == (first.map, first.seed) for one in others)
    assert any(kinds(one) != kinds(first) for one in others)
    assert compose(library, replace(first, name=""), budget, Wish()) == first


@pytest.mark.parametrize(
    ("words", "member", "stranger"),
    [
        ("The Soot Kings", "thug", "wolf"),
        ("mourners", "zombie", "thug"),
        ("UNDEAD", "zombie", "grave-robber"),
        ("rats", "rat-swarm", "wolf"),
        ("wolves", "wolf", "giant-rat"),
        ("zombies", "zombie", "ghoul"),
    ],
)
def test_a_theme_is_a_faction_a_template_or_a_name(words, member, stranger):
    (theme,) = themes_for(load_library("xaos"), words)
    names = {one.id for one in theme.members}
    assert member in names and stranger not in names


def test_an_unknown_theme_suggests_the_nearest():
    with pytest.raises(UnknownName, match="Did you mean 'undead'"):
        themes_for(load_library("xaos"), "undaed")


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_pool_is_kept_to(shape):
    assert kinds(composed(pool=("thug", "wolf"), shape=shape)[2]) <= {"thug", "wolf"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rank_multiplies_threat(system):
    library = load_library(system)
    plain = Troop(creature=library.setting.tough)
    threats = [
        threat_of(library, [replace(plain, templates=t)]) for t in ((), ("elite",), ("mighty",))
    ]
    assert threats == sorted(set(threats))


def test_a_templates_gains_are_added_under_the_troops_own_numbers():
    library = load_library("xaos")
    thug, gains = library.creatures["thug"], library.creature_templates["mighty"].gains
    mighty = creature_of(
        library, Troop(creature="thug", templates=("mighty",), stats={"armour": 1})
    )
    assert mighty.combat_actions == thug.combat_actions + gains["combat_actions"]
    assert mighty.constitution == tuple(n + gains["constitution"] for n in thug.constitution)
    assert mighty.armour == 1
