from collections import Counter

import pytest

from engine.dice.odds import mean
from engine.effects.payloads import Harm
from engine.rules import fight
from engine.rules.aetherium import stats
from engine.rules.aetherium.checks import D6, at_least
from engine.world.commands import drive
from tests.arena import library
from tests.engine.rules.aetherium.den import bear, den, terms

CONTENT = library("aetherium")
CHANCES = {
    1: (1 / 2, 1 / 12, 1 / 72, 1 / 432),
    2: (3 / 4, 1 / 3, 13 / 144, 1 / 48),
    3: (7 / 8, 9 / 16, 1 / 4, 71 / 864),
    5: (31 / 32, 161 / 192, 691 / 1152, 2371 / 6912),
}


def suffer(arena, amount, track="body"):
    harm = Harm(severity=amount, exact=True, ignores_armour=True, track=track)
    drive(arena.rules.harm(arena.stage, arena["@"], harm, "test", False))


@pytest.mark.parametrize("dice", CHANCES)
def test_exact_chances(dice):
    assert [at_least(dice, n) for n in (1, 2, 3, 4)] == pytest.approx(CHANCES[dice])
    assert mean(D6.odds(dice), float) == pytest.approx(dice * 3 / 5, abs=1e-4)


def test_rebar_breaks_down_the_door():
    arena = den("@")
    odds = arena.rules.check_odds(arena.stage, arena["@"], "force", 3)
    arena.roll(4, 6, 5)
    verdict = drive(arena.rules.check(arena.stage, arena["@"], "force", 3))
    assert (verdict.success, verdict.rolls[0].total) == (True, 3)
    assert odds.chances[0][1] == pytest.approx(13 / 144)


def test_the_defender_wins_a_tied_contest():
    arena = den("@ t .")
    arena.do("@", "shove", "t")
    assert "fail to budge" in arena.log


def test_the_summary_attributes_of_a_sample_bear():
    arena = den("@ t", bear("312212", gear=["bigger-sword", "issue-plate"]))
    summary = dict(arena.rules.explain(arena.stage, arena["@"]))["Summary"]
    values = {stat.name: stat.value for stat in summary}
    assert [values[name] for name in ("MOV", "AR", "SP", "AP", "LP")] == list("54434")
    assert terms(arena, "attack:bigger-sword", "t")["Damage"] == "5 Ripping"
    build = stats.build_of(arena.stage, arena["@"])
    assert (build.wound_limit, build.strain_limit, build.valley_limit) == (4, 4, 7)


def test_repeats_cost_more_and_only_some_points_come_back():
    arena = den("@ t")
    arena.do("@", "attack:paws", "t")
    arena.do("@", "attack:paws", "t")
    assert (arena["@"].sheet.stamina, arena.objection("@", "attack:paws", "t")) == (1, "Needs 3 SP")
    arena["@"].sheet.arcana = 0
    arena.turn_of("@")
    assert (arena["@"].sheet.stamina, arena["@"].sheet.arcana) == (3, 2)
    assert arena.action("@", "attack:paws").cost(arena.stage, arena["@"]) == "1 SP"


def test_a_step_buys_a_move_only_when_it_needs_one():
    arena, paid = den("@ 1 . . . . 2 3 . . . . 4 5"), []
    for mark in "1234":
        arena.do("@", "move", mark)
        paid.append(arena["@"].sheet.stamina)
    assert paid == [3, 3, 1, 1]
    assert arena.objection("@", "move", "5") == "No movement left"


def test_a_turn_is_spent_when_arcana_has_no_use():
    arena = den("@ . t", bear("222222", "jumping-bolt", "little-lamp"))
    arena["@"].sheet.stamina = 0
    assert not arena.rules.is_spent(arena.stage, arena["@"])
    arena.do("@", "jumping-bolt", "t", *[1] * 7)
    arena.do("@", "jumping-bolt", "t", *[1] * 7)
    assert (arena["@"].sheet.arcana, arena.rules.is_spent(arena.stage, arena["@"])) == (1, True)


@pytest.mark.parametrize(("successes", "life"), [(3, 4), (4, 2)])
def test_successes_must_reach_the_armour_rating(successes, life):
    arena = den("@ t")
    arena.do("@", "attack:paws", "t", *[4] * successes, *[3] * (7 - successes))
    assert arena["t"].sheet.life == life


@pytest.mark.parametrize(
    ("weapon", "armour", "life"),
    [
        ("bigger-sword", "issue-plate", 1),
        ("bigger-sword", "issue-hide", 0),
        ("baseball-bat", "issue-hide", 1),
        ("auco-blade", "issue-plate", 0),
    ],
)
def test_reduction_is_typed_and_can_be_pierced(weapon, armour, life):
    arena = den("@ t", bear(gear=[weapon]), t=bear(gear=[armour]))
    arena.do("@", f"attack:{weapon}", "t")
    assert arena["t"].sheet.life == life
    assert arena["t"].sheet.broken == [armour] * (weapon == "baseball-bat")


def test_life_points_return_after_a_fight_less_the_wounds():
    arena = den("@ t")
    suffer(arena, 5)
    fight.close_fight(arena.stage)
    assert (arena["@"].sheet.life, arena["@"].sheet.wounds) == (3, 1)
    suffer(arena, 6)
    assert arena["@"].status == "up"
    suffer(arena, 1)
    assert arena["@"].status == "down"
    arena.rules.heal(arena.stage, arena["@"], 1)
    assert (arena["@"].status, arena["@"].sheet.wounds) == ("up", 4)


@pytest.mark.parametrize(("damage", "marked"), [(0, 0), (3, 3), (6, 6), (30, 9)])
def test_the_life_track_fills_with_damage(damage, marked):
    arena = den("@")
    suffer(arena, damage)
    track = arena.rules.describe(arena.stage, arena["@"]).tracks[0]
    assert (track.groups, track.marked) == ((4, 5), marked)


def test_the_rank_and_file_crack_at_their_first_wound():
    arena = den("@ t", bear("322222", gear=["bigger-sword"]), t=bear(hardy=False))
    arena.do("@", "attack:bigger-sword", "t")
    assert arena["t"].status == "down"


@pytest.mark.parametrize(
    ("strain", "lethal", "status"),
    [(4, True, "up"), (5, True, "down"), (9, True, "dead"), (9, False, "down")],
)
def test_void_strain(strain, lethal, status):
    arena = den("@ t")
    arena.stage.scene.lethal = lethal
    suffer(arena, strain, "mind")
    assert (arena["@"].status, arena["@"].sheet.stamina, arena["@"].sheet.arcana) == (status, 1, 0)


@pytest.mark.parametrize(("lethal", "status"), [(True, "dead"), (False, "down")])
def test_the_fallen_leak_only_in_a_fight_to_the_death(lethal, status):
    arena = den("@ t")
    arena.stage.scene.lethal = lethal
    suffer(arena, 9)
    for _ in range(9):
        arena.turn_of("@")
    assert arena["@"].status == status


def test_a_ruckster_core_shatters_on_a_one_and_parts_mend_it():
    you = bear(gear=["ruckster-rifle", "spare-parts"], pattern="Operator")
    arena = den("@ . t", you)
    arena.do("@", "attack:ruckster-rifle", "t", *[2] * 10, 1)
    assert arena.objection("@", "attack:ruckster-rifle", "t") == "Broken"
    arena.do("@", "repair")
    assert (arena["@"].sheet.broken, arena["@"].gear["spare-parts"]) == ([], 4)


def test_changing_weapons_costs_stamina_and_two_paws_leave_none_for_a_shield():
    arena = den("@ t", bear(gear=["issue-sword", "bigger-sword", "issue-shield"]))
    assert terms(arena, "attack:paws", "@", "t")["AR"] == "6"
    arena.do("@", "attack:bigger-sword", "t")
    assert (arena["@"].sheet.stamina, terms(arena, "attack:paws", "@", "t")["AR"]) == (2, "4")


@pytest.mark.parametrize(("template", "arcana"), [("high-flux", 4), ("low-flux", 1)])
def test_flux_changes_the_arcana_regained(template, arcana):
    arena = den("@ t", templates=[template])
    arena["@"].sheet.arcana = 0
    assert arena.turn_of("@")["@"].sheet.arcana == arcana


@pytest.mark.parametrize("hero", CONTENT.heroes.values(), ids=CONTENT.heroes)
def test_ready_heroes_are_legal_at_level_one(hero):
    stat = {"Heavy Hide": "STR", "Operator": "SKL", "Light Weight": "DEX"}
    stat |= {"Aether Smith": "SAN", "Striker": "BRV", "Mage": "ABS"}
    assert sum(map(hero.score, stat.values())) == 11
    assert min(hero.score(stat[hero.pattern]), hero.score(stat[hero.style])) >= 2
    assert sum(map(hero.score, ("Knowledge", "Perception", "Speechcraft"))) == 4
    picks = [CONTENT.kinds["ability"][name] for name in hero.abilities]
    schools = [(school, level) for school in (hero.pattern, hero.style) for level in (0, 1)]
    assert [(pick.school, pick.level) for pick in picks] == schools
    rarities = Counter(CONTENT.gear[item].rarity for item in hero.gear)
    assert rarities == {"Uncommon": 1, "Common": 1, "Standard": 4}


def test_the_sample_bear_regains_two_stamina_and_one_arcana():
    arena = den("@ t", bear("312212"))
    sheet = arena["@"].sheet
    sheet.stamina = sheet.arcana = 0
    arena.turn_of("@")
    assert (sheet.stamina, sheet.arcana) == (2, 1)


@pytest.mark.parametrize(
    ("harm", "track", "status"),
    [
        (4 + 4, "body", "up"),
        (4 + 5, "body", "down"),
        (4, "mind", "up"),
        (5, "mind", "down"),
        (7, "mind", "down"),
        (8, "mind", "dead"),
    ],
)
def test_the_sample_bear_cracks_goes_dormant_and_enters_the_valley(harm, track, status):
    arena = den("@ t", bear("312212"))
    arena.stage.scene.lethal = True
    suffer(arena, harm, track)
    assert arena["@"].status == status


@pytest.mark.parametrize(("drawing", "is_dying"), [("@ A t", False), ("@ . t", True)])
def test_the_fallen_go_on_leaking_unless_a_friend_is_left_standing(drawing, is_dying):
    arena = den(drawing)
    arena.stage.scene.lethal = True
    suffer(arena, 9)
    assert arena.rules.is_dying(arena.stage, arena["@"])
    fight.close_fight(arena.stage)
    assert arena.rules.is_dying(arena.stage, arena["@"]) == is_dying
    arena.rules.stabilise(arena["@"])
    assert not arena.rules.is_dying(arena.stage, arena["@"])


def test_void_strain_counts_as_harm_up_to_what_fells():
    arena = den("@ t")
    suffer(arena, 7, "mind")
    assert arena.stage.ledger.taken[arena["@"].id] == 5


def test_broken_gear_is_spent():
    arena = den("@ t", bear("222222", "crackdown", gear=["bigger-sword"]))
    arena.do("@", "crackdown:bigger-sword", "t")
    assert set(arena.rules.supplies(arena.stage, arena["@"]).values()) == {0}


def test_a_tie_in_initiative_goes_to_a_hero_and_else_to_either_side():
    arena, seconds = den("@ A t"), set()
    arena["A"].part = "extra"
    for _ in range(20):
        fight.close_fight(arena.stage)
        order = arena.rules.turn_order(arena.stage, arena.stage.world.actors)
        assert order[0] is arena["@"]
        seconds.add(order[1].side)
    assert seconds == {"party", "foes"}
