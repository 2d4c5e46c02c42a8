import pytest

from engine.errors import IllegalCommand
from engine.world.commands import Command
from tests.engine.table import ADA, BRAM, Table, give, play_until, scene_of


def explore(game):
    """Explores until it stops, and returns the reason."""
    for _ in range(900):
        try:
            command = game.explore()
        except IllegalCommand as stop:
            return str(stop)
        give(game, command)
    raise AssertionError("Exploring never stopped.")


def test_exploring_takes_the_loot_and_stops_at_a_room_that_it_cannot_reach():
    table = Table("$ . @ + . + 1 % 2", {"@": ADA}, terrain={"$": "chest", "%": "locked-door"})
    plan = table.field.map
    plan.litter[table.cell("$")] = {"antidote": 1}
    assert explore(table.game) == "You have seen all that can be reached."
    assert "antidote" in table["@"].gear
    assert [bool(plan.remembered[table.cell(mark)]) for mark in "1%2"] == [True, True, False]


def test_loot_is_not_forgotten_while_a_companion_stands_on_it():
    table = Table("@ . B", {"@": ADA, "B": BRAM})
    table.field.map.litter[table.cell("B")] = {"antidote": 1}
    explore(table.game)
    assert "antidote" in table["@"].gear


def test_exploring_stops_short_of_a_hazard_and_names_it():
    table = Table("@ . ^ + .", {"@": ADA})
    assert explore(table.game) == "The only way on is through the fire."


def test_exploring_stops_for_a_foe_in_the_way_and_in_a_fight():
    table = Table("@ + . t . + .", {"@": ADA, "t": "thug"})
    assert explore(table.game) == "The only way on is past a foe."
    table.play("wait")
    assert explore(table.game) == "Not in a fight."


def test_exploring_a_whole_site_opens_every_chest():
    game = scene_of("steal", companions=2)
    assert explore(game) == "You have seen all that can be reached."
    assert not game.stage.scene.map.litter


def test_a_detour_round_a_guard_is_kept_when_the_guard_goes_out_of_sight():
    drawing = """
        . @ . . . . . . . . . t 1
         . # # # # # # # # # # # .
        . . . . . . . . . . . . .
    """
    table = Table(drawing, {"@": ADA, "t": "thug"})
    game, goal = table.game, table.cell("1")
    play_until(game, lambda: table.gap("@", "1") <= 2, lambda: game.toward(goal), most=16)
    assert table["t"].mind.seen_at == table.cell("t")


def test_travel_says_when_there_is_no_way():
    table = Table("@ : 1", {"@": ADA})
    with pytest.raises(IllegalCommand, match="no way there"):
        table.game.toward(table.cell("1"))


@pytest.mark.parametrize(("mark", "action"), [("t", "attack:"), ("$", "use"), ("+", "move")])
def test_what_walking_into_something_means(mark, action):
    table = Table("t @ $\n + . .", {"@": ADA, "t": "thug"}, terrain={"$": "chest"})
    command = table.game.bump(table.cell(mark))
    assert command.action.startswith(action)
    assert not table.game.objection(command)


def test_a_route_shows_its_cost_and_dangers():
    table = Table("@ ~ ^ 1", {"@": ADA})
    route = table.game.route(table.cell("1"))
    assert (len(route.cells), route.cost, route.dangers) == (3, 4, {table.cell("^"): "hazard"})
    assert table.game.toward(table.cell("1")) == Command("move", table.cell("~"))
