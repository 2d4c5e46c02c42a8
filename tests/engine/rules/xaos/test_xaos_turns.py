"""Initiative, surprise, the action budget and the conditions that cut it."""

import pytest

from engine.minds.conduct import take_turn
from engine.rules import fight
from engine.world.commands import drive
from engine.world.events import Acted
from tests.arena import Arena
from tests.engine.rules.xaos.bout import (
    BESIDE,
    BLANK,
    apart,
    attack_roll,
    attacks,
    blade,
    bout,
    defence_roll,
    fighter,
    hurt,
    left,
    next_round,
    suffer,
    wounds,
)


def order(arena, *throws):
    arena.roll(*throws)
    marks = {actor.id: mark for mark, actor in arena.actors.items()}
    return "".join(marks[a.id] for a in arena.rules.turn_order(arena.stage, arena.stage.standing()))


def afflicted(condition, hero=None, **options):
    arena = bout(hero, **options)
    suffer(arena, "@", condition)
    return arena


def test_initiative_adds_agility_and_is_rolled_once():
    arena = Arena(BESIDE, {"@": fighter(), "t": fighter(agility=2)})
    assert order(arena, "+000", BLANK) == "t@"
    assert order(arena, "+++0", "---0") == "t@"


def test_the_nimbler_wins_a_tie_in_initiative():
    assert order(Arena(BESIDE, {"@": fighter(), "t": fighter(agility=1)}), "+000", BLANK) == "t@"


def test_the_surprised_go_last_and_then_everyone_rolls_again():
    arena = Arena(BESIDE, {"@": fighter(), "t": fighter()})
    arena.rules.surprise(arena.stage, arena["t"])
    assert order(arena, "--00", "+++0") == "@t"
    assert order(arena, BLANK, "+000") == "t@"
    assert order(arena, "+++0", BLANK) == "t@"
    assert not arena["t"].conditions


def test_the_surprised_only_guard_against_the_first_attack():
    arena = bout(fighter(agility=2), fighter(agility=2))
    arena["t"].mind.alert = False
    arena.do("@", "attack:fists", "t")
    arena.do("@", "attack:fists", "t")
    assert [attack.rolls[1].name for attack in attacks(arena)] == ["guard", "dodge"]


@pytest.mark.parametrize(
    ("agility", "actions"),
    [(-2, (1, 1)), (0, (1, 1)), (1, (1, 2)), (2, (2, 2)), (3, (2, 3)), (4, (3, 3)), (6, (4, 4))],
)
def test_agility_earns_actions(agility, actions):
    assert left(bout(fighter(agility=agility))) == actions


def test_a_defence_trades_for_an_attack():
    arena = bout()
    arena.do("@", "attack:fists", "t")
    assert arena.objection("@", "attack:fists", "t") == "No Combat Action left"
    arena.do("@", "trade")
    arena.do("@", "attack:fists", "t")
    assert left(arena) == (0, 0)
    assert arena.objection("@", "trade") == "No Defensive Action left"


def test_unspent_attacks_become_defences_until_the_next_turn():
    arena = bout().turn_of("t")
    assert left(arena) == (0, 2)
    assert left(arena.turn_of("@")) == (1, 1)


def test_a_turn_has_two_free_actions():
    arena = bout(fighter("club", "rapier"))
    arena.do("@", "draw:rapier")
    arena.do("@", "draw:club")
    assert arena.objection("@", "draw:rapier") == "No Free Action left"
    assert arena.objection("@", "attack:rapier", "t") == "No Free Action left to ready it"


def test_sprinting_doubles_movement_once():
    arena = bout(drawing="@ . . . . . . . . . . . 1 2 . t")
    arena.do("@", "sprint")
    assert sum(left(arena)) == 1
    assert arena.objection("@", "sprint") == "Already sprinting"
    arena.do("@", "move", "2")
    assert arena["@"].cell == arena.cell("1")


@pytest.mark.parametrize(
    ("condition", "actions", "hexes"),
    [("dazed", (1, 2), 6), ("shaken", (1, 1), 3), ("slowed", (2, 2), 3)],
)
def test_conditions_that_cut_the_budget(condition, actions, hexes):
    arena = afflicted(condition, fighter(agility=2)).turn_of("@")
    assert (left(arena), arena.rules.movement(arena["@"])) == (actions, hexes)


def test_the_shaken_cannot_sprint():
    assert afflicted("shaken").objection("@", "sprint") == "Shaken"


def test_the_stunned_can_only_guard():
    arena = afflicted("stunned", fighter(agility=2))
    assert arena.objection("@", "attack:fists", "t") == "Stunned"
    assert arena.objection("@", "move", "1") == "Stunned"
    arena.turn_of("t").do("t", "attack:fists", "@")
    assert defence_roll(arena).name == "guard"


def test_the_prone_cannot_dodge_and_spend_their_movement_to_stand():
    arena = afflicted("prone", fighter(agility=2))
    arena.turn_of("t").do("t", "attack:fists", "@")
    assert defence_roll(arena).name == "guard"
    arena.turn_of("@").do("@", "escape:prone")
    assert not arena["@"].conditions
    assert arena.objection("@", "move", "1") == "No movement left"


def test_sickness_takes_one_from_rolls_for_each_level():
    arena = bout()
    suffer(arena, "@", "sickened", level=2)
    arena.do("@", "attack:fists", "t")
    assert attack_roll(arena).total == -2


@pytest.mark.parametrize(("dice", "lost"), [("+000", 0), (BLANK, 1)])
def test_bleeding_costs_a_box_unless_fortitude_holds(dice, lost):
    arena = afflicted("bleeding", fighter(armour=3))
    arena.roll(dice)
    assert wounds(arena.turn_of("@"), "@") == lost


@pytest.mark.parametrize(
    ("percentile", "says", "may_act"),
    [
        (25, ["wander off in confusion"], False),
        (50, ["stand in confusion"], False),
        (75, ["lash out in confusion"], False),
        (76, [], True),
    ],
)
def test_confusion(percentile, says, may_act):
    arena = afflicted("confusion")
    arena.roll(percentile)
    arena.turn_of("@")
    told = [event.says for event in arena.stage.events if isinstance(event, Acted)]
    assert [one for one in told if one != "break away"] == ["be Confused", *says]
    assert (not arena.objection("@", "hold")) is may_act


def test_the_confused_may_strike_a_friend():
    arena = afflicted("confusion", drawing="F @ . . t", others={"F": fighter()})
    arena.roll(60, "++00")
    assert wounds(arena.turn_of("@"), "F") == 2


def test_the_confused_do_not_wander_while_prone():
    arena = afflicted("confusion", drawing=apart(6))
    suffer(arena, "@", "prone")
    arena.roll(1)
    assert "stand in confusion" in arena.turn_of("@").log


@pytest.mark.parametrize(("drawing", "shaken"), [("t @ . . .", False), ("t @ #", True)])
def test_the_frightened_run_or_are_shaken(drawing, shaken):

    arena = bout(drawing=drawing)
    suffer(arena, "@", "frightened", source=arena["t"])
    drive(take_turn(arena.stage, arena["@"]))
    assert ("shaken" in arena["@"].conditions) is shaken
    assert (arena["@"].cell == arena.cells["@"]) is shaken


def test_a_condition_lasts_for_the_victims_own_turns():
    arena = bout(fighter(attacks=blade(element="cold")))
    arena.do("@", "attack:blade", "t", "++00", BLANK)
    paces = [arena.rules.movement(arena.turn_of("t")["t"])]
    for _ in range(2):
        next_round(arena, "t")
        paces.append(arena.rules.movement(arena["t"]))
    assert paces == [3, 3, 6]


def test_wounds_slow_initiative_in_the_next_fight():
    arena = Arena(BESIDE, {"@": fighter(), "t": fighter()})
    assert order(arena, BLANK, BLANK) == "@t"
    hurt(arena, "@", 4)
    fight.close_fight(arena.stage)
    assert order(arena, BLANK, BLANK) == "t@"
