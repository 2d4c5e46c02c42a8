import pytest

from engine.world.commands import Command
from engine.world.state import FULL_ALARM, NO_DIRECTOR, ROUND
from tests.engine.table import ADA, Table, luck

YARD = "@ . . . . . . t . . . . . 1"


def sneaking(drawing, **more):
    table = Table(drawing, {"@": ADA, "t": "thug"}, **more)
    table.play("sneak")
    return table


def throw(table, success):
    table.cells["x"] = table.cell("t") + 1
    with luck(table.game, success, True):
        table.play("distract", "x")


@pytest.mark.parametrize("success", [True, False])
def test_a_distraction_draws_a_guard_to_the_noise_or_else_to_the_party(success):
    table = sneaking(YARD)
    start = table.gap("@", "t")
    throw(table, success)
    assert (table.gap("@", "t") > start) == success
    assert (table.stage.scene.alarm, table["t"].mind.alert) == (int(not success), False)


@pytest.mark.parametrize("director", [NO_DIRECTOR, "storyteller"])
def test_the_director_does_not_undo_a_distraction_that_worked(director):
    table = sneaking(f"@ . . . . . . t{' .' * 8}\n" + " ." * 16, director=director)
    stage, guard = table.stage, table["t"]
    stage.world.story.pacing.swell, stage.world.time = "relief", ROUND - 1
    cell = stage.grid.cell(2, 1)
    table.cells["x"] = cell
    with luck(table.game, True):
        table.play("distract", "x")
    assert guard.mind.lead == cell


def test_there_is_no_distracting_a_guard_who_is_unseen_or_alert():
    assert Table("@ + . t", {"@": ADA, "t": "thug"}).game.objection(Command("distract"))
    table = sneaking(YARD)
    table["t"].mind.alert = True
    assert table.game.objection(Command("distract", table.cell("1")))


@pytest.mark.parametrize("success", [True, False])
def test_subduing_a_guard_is_quiet_or_else_a_fight_and_always_raises_the_alarm(success):
    table = sneaking("@ t")
    with luck(table.game, success):
        table.play("subdue", "t")
    scene = table.stage.scene
    assert (table["t"].status != "up", scene.fought, scene.alarm) == (success, not success, 1)


def test_a_chief_or_a_distant_guard_cannot_be_subdued():
    table = sneaking("@ t")
    table["t"].part = "quarry"
    assert table.game.objection(Command("subdue", table.cell("t"))) == "Too wary for that"
    table = sneaking("@ . t")
    assert table.game.objection(Command("subdue", table.cell("t"))) == "Too far"


@pytest.mark.parametrize("action", ["subdue", "sneak"])
def test_shadow_helps_and_the_alarm_hinders(action):
    def chance(light, alarm):
        table = sneaking("@ t")
        table.dim(light)
        table.stage.scene.alarm = alarm
        return table.game.forecast(Command(action, table.cell("t"))).chance

    assert chance(1, 0) > chance(3, 0) > chance(3, FULL_ALARM - 1)
