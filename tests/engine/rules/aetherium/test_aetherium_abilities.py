import pytest

from engine.rules.aetherium.kit import shatter
from engine.rules.conditions import expire
from engine.rules.openings import best_opening
from engine.world.state import ROUND
from tests.arena import library
from tests.engine.rules.aetherium.den import bear, den, terms, think

PAWS = "attack:paws"


def knowing(*abilities, **fields):
    return bear("222222", *abilities, **fields)


def test_all_24_abilities_are_held_by_someone():
    content = library("aetherium")
    held = {name for husk in content.creatures.values() for name in husk.abilities}
    assert held == set(content.kinds["ability"])
    assert len(held) == 24


@pytest.mark.parametrize(("abilities", "left"), [((), 0), (("heavy-hitter",), 2)])
def test_heavy_hitter(abilities, left):
    arena = den("@ 1 t", knowing(*abilities, gear=["warhammer", "grimm-heavy-iron"]))
    arena.do("@", "move", "1")
    arena.do("@", "attack:warhammer", "t")
    assert arena["@"].sheet.stamina == left


def test_lockdown_strikes_once_before_a_move():
    arena = den("t @ 1 2", t=knowing("lockdown"))
    arena.do("@", "move", "2")
    assert (arena["@"].sheet.life, arena["t"].sheet.stamina) == (2, 3)


def test_crackdown_adds_strength_and_leaves_half_a_sword():
    arena = den("@ t", knowing("crackdown", gear=["bigger-sword"]))
    arena.do("@", "crackdown:bigger-sword", "t")
    assert arena["t"].sheet.wounds == 2
    assert terms(arena, "attack:bigger-sword", "t")["Damage"] == "3 Ripping"


@pytest.mark.parametrize(("successes", "life", "stamina"), [(3, 4, 4), (5, 4, 3), (6, 2, 4)])
def test_brace_is_paid_for_only_when_it_turns_a_hit(successes, life, stamina):
    arena = den("@ t", t=knowing("brace"))
    arena.do("@", PAWS, "t", *[4] * successes, *[1] * (7 - successes))
    assert (arena["t"].sheet.life, arena["t"].sheet.stamina) == (life, stamina)


def test_distraction_guards_a_neighbour():
    arena = den("@ t d", d=knowing("distraction"))
    assert terms(arena, PAWS, "t")["AR"] == "6"
    arena.do("@", PAWS, "t", 1, 1)
    assert (arena["t"].sheet.life, arena["d"].sheet.stamina) == (4, 3)


def test_hotfix_mends_a_neighbours_gear():
    arena = den("@ A t", knowing("hotfix"), A=bear(gear=["spear"]))
    arena["A"].sheet.broken.append("spear")
    arena.do("@", "hotfix", "A")
    assert (arena["A"].sheet.broken, arena.objection("@", "hotfix", "A")) == ([], "Nothing broken")


def test_adjust_weapon_lasts_one_attack_and_does_not_stack():
    arena = den("@ t", knowing("adjust-weapon"))
    arena.do("@", "adjust-weapon", "@")
    assert arena.objection("@", "adjust-weapon", "@") == "Already Honed"
    arena.do("@", PAWS, "t")
    assert (arena["t"].sheet.life, terms(arena, PAWS, "t")["Damage"]) == (0, "2 Crushing")


def test_adjust_armour_is_lost_even_on_a_miss():
    arena = den("@ A t", knowing("adjust-armour"))
    arena.do("@", "adjust-armour", "A")
    assert terms(arena, PAWS, "A", "t")["AR"] == "6"
    arena.turn_of("t").do("t", PAWS, "A", *[1] * 7)
    assert terms(arena, PAWS, "A", "t")["AR"] == "4"


def test_disorganise_equipment_spoils_armour_or_weapon():
    arena = den("@ t", knowing("disorganise-equipment"))
    arena.do("@", "disorganise:armour", "t")
    arena.do("@", "disorganise:weapon", "t")
    assert (terms(arena, PAWS, "t")["AR"], arena["@"].sheet.stamina) == ("2", 1)
    assert terms(arena, PAWS, "@", "t")["Damage"] == "0 Crushing"


def test_setup_lasts_until_its_makers_turn():
    arena = den("@ t", knowing("setup"))
    arena.do("@", "setup", "t")
    assert terms(arena.turn_of("t"), PAWS, "t")["AR"] == "3"
    assert terms(arena.turn_of("@"), PAWS, "t")["AR"] == "4"


def test_weak_spots_uses_dexterity():
    assert terms(den("@ t", bear("124222", "weak-spots")), PAWS, "t")["Damage"] == "4 Crushing"


def test_double_take_makes_two_attacks_at_the_first_price():
    arena = den("@ t", knowing("double-take"))
    arena.do("@", "double-take")
    arena.do("@", PAWS, "t")
    arena.do("@", PAWS, "t")
    assert (arena["@"].sheet.stamina, arena.objection("@", PAWS, "t")) == (2, "Needs 3 SP")


@pytest.mark.parametrize(("spell", "target"), [("little-lamp", "t"), ("visual-arcana", None)])
def test_two_ways_to_lift_the_gloom(spell, target):
    arena = den("@ t", knowing(spell))
    arena.dim(1)
    assert terms(arena, PAWS, "t")["Attack"] == "6d6"
    opening = best_opening(arena.stage, arena["@"])
    assert arena.action("@", spell).gain(arena.stage, arena["@"], opening) > opening.worth
    arena.do("@", spell, target)
    assert terms(arena, PAWS, "t")["Attack"] == "7d6"


@pytest.mark.parametrize(("spell", "rounds"), [("conjure-tool", 4), ("visual-arcana", 12)])
def test_spells_run_out(spell, rounds):
    arena, lasted = den("@ t", knowing(spell)), -1
    arena.do("@", spell)
    while arena["@"].conditions:
        expire(arena.stage, arena["@"])
        arena.stage.world.time += ROUND
        lasted += 1
    assert lasted == rounds


def test_frigus_nail_roots_a_foe_until_it_breaks_free():
    arena = den("@ . t 1", knowing("frigus-nail"))
    arena.do("@", "frigus-nail", "t")
    assert arena.turn_of("t").objection("t", "move", "1") == "Nailed"
    arena.do("t", "escape:nailed")
    assert not arena.objection("t", "move", "1")


def test_conjure_tool_gives_a_weapon():
    arena = den("@ t", knowing("conjure-tool"))
    arena.do("@", "conjure-tool")
    assert terms(arena, "attack:conjured-tool", "t")["Damage"] == "3 Ripping"


def test_rapid_dodge_needs_no_roll_and_its_price_rises():
    arena = den("@ t", bear("222226"), t=knowing("rapid-dodge"))
    assert arena.forecast("@", PAWS, "t").chances[0][1] == 0
    for _ in range(3):
        arena.do("@", PAWS, "t")
    assert (arena["t"].sheet.arcana, arena["t"].sheet.life) == (1, 2)


def test_a_round_without_dodging_resets_its_price():
    arena, left = den("@ t", t=knowing("rapid-dodge")), []
    for is_attacked in (True, True, False, True):
        if is_attacked:
            arena.do("@", PAWS, "t")
        left.append(arena["t"].sheet.arcana)
        arena.turn_of("t").turn_of("@")
    assert left == [3, 2, 4, 3]


def test_the_player_may_decline_a_reaction():
    arena = den("@ t", knowing("rapid-dodge"))
    arena.answer(**{"rapid-dodge": 1})
    arena.turn_of("t").do("t", PAWS, "@")
    assert (arena["@"].sheet.arcana, arena["@"].sheet.life) == (4, 2)


def test_singed_hop_clears_a_chasm_and_a_lockdown():
    arena = den("t @ : : 1", knowing("singed-hop"), t=knowing("lockdown"))
    arena.do("@", "singed-hop", "1")
    assert (arena["@"].cell, arena["@"].sheet.life) == (arena.cell("1"), 4)


def test_bolster_brawn_lasts_one_use():
    arena = den("@ t", knowing("bolster-brawn"))
    arena.do("@", "bolster-brawn")
    arena.do("@", PAWS, "t")
    assert (arena["t"].sheet.life, arena["@"].conditions) == (0, {})


def test_blazing_dash_doubles_a_move_for_a_turn():
    arena = den("@ t", knowing("blazing-dash"))
    arena.do("@", "blazing-dash")
    assert arena.rules.movement(arena["@"]) == 12
    assert arena.rules.movement(arena.turn_of("@")["@"]) == 6


def test_soak_pain_takes_only_what_would_wound():
    arena = den("@ t", bear("622222"), t=knowing("soak-pain"))
    arena.do("@", PAWS, "t")
    assert (arena["t"].sheet.wounds, arena["t"].sheet.arcana) == (0, 2)


def test_jumping_bolt_ignores_reduction_and_jumps_for_each_success():
    arena = den("@ . t . u v", knowing("jumping-bolt"), t=bear(gear=["issue-plate"]))
    arena.do("@", "jumping-bolt", "t", *[4] * 7, 4, 1)
    assert [arena[mark].sheet.life for mark in "tuv"] == [2, 2, 4]


def test_void_shock_spares_the_tethered_and_the_distant():
    arena = den("@ A B . . t u", knowing("void-shock"))
    arena["t"].sheet.stamina = 0
    arena.do("@", "void-shock", None, 4, 1)
    assert [arena[mark].sheet.stamina for mark in "@ABtu"] == [4, 4, 3, -1, 4]


@pytest.mark.parametrize(("face", "arcana"), [(1, 3), (4, 2)])
def test_recycled_arcana_refunds_a_miss(face, arcana):
    arena = den("@ . t", knowing("jumping-bolt", "recycled-arcana"))
    arena.do("@", "jumping-bolt", "t", *[face] * 7)
    assert arena["@"].sheet.arcana == arcana


@pytest.mark.parametrize(
    ("kind", "gap", "told"),
    [
        ("door-breaker", 0, "Crackdown"),
        ("fettler", 0, "fouls|unbuckles"),
        ("steam-gunner", 3, "adjusts a weapon"),
        ("rime-cutter", 0, "axe of ice"),
        ("cinder-runner", 10, "Blazing Dash"),
        ("ragpicker", 0, "Double Take"),
        ("bramble", 0, "Bolster Brawn"),
        ("singe", 2, "hops"),
        ("tuppet", 3, "Frigus Nail"),
    ],
)
def test_minds_use_their_abilities(kind, gap, told):
    log = think(den(f"@ {'. ' * gap}t", bear(gear=["issue-plate"]), t=kind), "t")
    assert any(words in log for words in told.split("|"))


def test_the_abilities_have_the_books_types_and_prices():
    found = {}
    for one in library("aetherium").kinds["ability"].values():
        found.setdefault((one.type, one.cost and f"{one.cost} {one.currency}"), set()).add(one.id)
    assert found == {
        ("passive", 0): {"heavy-hitter", "crackdown", "weak-spots"},
        ("passive", "1 AP"): {"recycled-arcana"},
        ("reaction", "1 SP"): {"lockdown", "brace", "distraction"},
        ("reaction", "1 AP"): {"rapid-dodge", "soak-pain"},
        ("modifier", "1 AP"): {"bolster-brawn"},
        ("action", 0): {"double-take"},
        ("action", "1 SP"): {
            "hotfix", "adjust-weapon", "adjust-armour", "disorganise-equipment", "setup",
        },
        ("action", "1 AP"): {
            "little-lamp", "frigus-nail", "conjure-tool", "visual-arcana", "singed-hop",
            "blazing-dash", "jumping-bolt",
        },
        ("action", "2 AP"): {"void-shock"},
    }  # fmt: skip


def test_a_mind_hotfixes_a_neighbours_gear():
    arena = den("@ . . t u", t=knowing("hotfix"), u=bear(gear=["spear"]))
    shatter(arena.stage, arena["u"], arena.stage.library.gear["spear"], "snap it")
    think(arena, "t")
    assert arena["u"].sheet.broken == []
