import pytest

from content.store import library_for
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.errors import IllegalCommand
from engine.play.encounter_flow import taking_side
from engine.play.game import new_game
from engine.world.commands import drive
from game import journeys
from game.tui.panels import subject
from saves.fights import fight_options
from tests.engine.table import ADA, BRAM, Table


def ork_with_a_cannon(dice):
    """It is too far from a surprised foe for its axe."""
    stats = {"attacks": {"wrist-cannon": {"dice": dice}}}
    ork = Team(troops=(Troop(creature="ork-veteran", stats=stats, at=((1, 1),)),))
    armour = {"armour": {"energy": 6}}
    troll = Team(troops=(Troop(creature="troll", stats=armour, at=((9, 1),)),), surprised=True)
    ground = Ground(rows=("." * 12,) * 3, light=3)
    options = fight_options(Encounter(system="uber", sides=(ork, troll), map=ground), 1)
    game = new_game(library_for(options), options)[0]
    drive(game.play(taking_side("party")))
    return game, game.attack_on(game.outlook().foes[0].cell)


def test_the_attack_key_refuses_an_attack_that_cannot_hit_and_says_why():
    assert journeys.can_hit(*ork_with_a_cannon(12))
    with pytest.raises(IllegalCommand, match=r"rist cannon cannot hit from here \(.*−"):
        journeys.require_a_chance(*ork_with_a_cannon(1))


def test_a_foe_whom_only_a_companion_sees_is_said_to_be_so():
    table = Table("@ # B . t", {"@": ADA, "B": BRAM, "t": "thug"})
    table["t"].mind.spotted = True
    game, cell = table.game, table.cell("t")
    pane = subject(game, game.outlook(), cell, game.attack_on(cell), 60)
    assert "You cannot see it from here, though a friend can." in [
        line.plain for _, line in pane.lines
    ]
