import pytest

from content.store import load_library
from engine.play.game import new_game
from engine.play.observation import witnessed
from engine.play.oversight import unveiled
from engine.rules.registry import SYSTEMS
from engine.world.commands import Command, drive
from engine.world.events import Decided
from game.setup import choose_options
from game.sheets import mind_lines
from tests.engine.table import BRAM, Table, facing_guards, play_until


def start(system):
    return new_game(load_library(system), choose_options("oversight", system))[0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_everything_shows_every_foe_and_secret_and_changes_nothing(system):
    game = start(system)
    stage, before = game.stage, game.snapshot()
    everything = game.all_seeing().outlook()
    assert len(everything.foes) == len(stage.standing("foes")) > len(game.outlook().foes)
    for foe in everything.foes:
        assert foe.cell in everything.chart.beneath
        assert game.all_seeing().survey(foe.cell)
    assert game.snapshot() == before
    cell = everything.foes[0].cell
    trap = next(kind for kind in stage.library.terrain.values() if kind.is_hazard)
    stage.scene.map.hidden[cell] = trap.id
    chart = game.all_seeing().outlook().chart
    assert chart.kinds[chart.remembered[cell]] is trap
    assert game.all_seeing().survey(cell)[0][0] == f"hidden {trap.name}"


@pytest.mark.parametrize("system", SYSTEMS)
def test_minds_give_reasons_that_the_party_does_not_witness(system):
    game = facing_guards(system=system, companions=0)
    for foe in game.stage.standing("foes"):
        foe.mind.alert = True
    events = [event for _ in range(2) for event in drive(game.play(Command("wait")))]
    decisions = [event for event in unveiled(events) if isinstance(event, Decided)]
    assert "foe" in {event.who.stance for event in decisions}
    assert all(e.choice and e.reason and e.who.stance != "unseen" for e in decisions)
    assert not any(isinstance(event, Decided) for event in witnessed(events))


def test_a_close_look_at_a_foe_tells_its_intent_but_not_its_reasons():
    game = Table("@ t", {"@": BRAM, "t": "thug"}).game

    def is_attacked():
        return any(foe.doing.startswith("Attacking") for foe in game.outlook().foes)

    play_until(game, is_attacked, lambda: "wait", most=9)
    foe = next(foe for foe in game.outlook().foes if foe.doing.startswith("Attacking"))
    lines = mind_lines(foe, game.dossier(foe.who.id))
    assert [line.plain for line in lines] == [f"Now: {foe.doing}"]
