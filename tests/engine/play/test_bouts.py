import pytest

from content.store import library_for
from engine.dice.stream import Dice
from engine.errors import IllegalCommand
from engine.play.edits import EDITS
from engine.play.encounter_flow import taking_side
from engine.play.game import new_game
from engine.rules.registry import SYSTEMS
from engine.simulate.series import MOST_FIGHTS
from engine.world.actors import SIDES
from engine.world.commands import Command, Prompt, drive
from engine.world.events import Attacked
from game.handouts.spread import Spread
from game.narration import narrate
from game.workbench.layout import Layout
from saves.fights import fight_options
from saves.session import Session
from saves.verify import verify
from tests.saves.fights import hands_on, skirmish

every_system = pytest.mark.parametrize("system", SYSTEMS)


def bout(system="xaos"):
    options = fight_options(skirmish(system), 1)
    return new_game(library_for(options), options)[0]


def give(game, command):
    return game.witness(drive(game.play(command)))


@every_system
@pytest.mark.parametrize("side", SIDES)
def test_the_player_runs_each_of_one_side_and_is_told_of_it_as_their_own(system, side):
    game = hands_on(bout(system), side)
    ours = {actor.id for actor in game.stage.world.actors if actor.side == side}
    played, events = set(), []
    while not game.outcome and game.outlook().round < 4:
        now = game.outlook()
        played.add(now.you.who.id)
        assert now.is_played and not ours & {foe.who.id for foe in now.foes}
        assert not {offer.key for offer in game.offers()} & {"leave", "breather", "sneak", "lead"}
        events += give(game, game.suggest())
    sides = {actor.id: actor.side for actor in game.stage.world.actors}
    assert {sides[actor] for actor in played} == {side}
    for event in (event for event in events if isinstance(event, Attacked)):
        assert event.who.stance == ("friend" if sides[event.who.id] == side else "foe")
    assert not any(line.plain.startswith("You ") for line in narrate(events))


def test_questions_are_put_for_all_of_the_played_side_and_for_nobody_else():
    stage, asked = hands_on(bout(), "party").stage, []

    async def note(prompt):
        asked.append(prompt.whose)
        return prompt.default

    stage.controller = note
    for actor in stage.world.actors:
        drive(stage.ask(actor, Prompt("defence", "How?", ("Dodge", "Parry"))))
    assert asked == [actor.name for actor in stage.members()]


@every_system
def test_the_gm_wounds_heals_moves_and_removes_anyone(system):
    game = bout(system)
    stage, hero, foe = game.stage, game.stage.actor(0), game.stage.actor(2)
    while not game.sheet(hero.id).tracks[0].marked:
        assert stage.world.turn < 12
        give(game, Command("wound", actor=hero.id, amount=stage.world.turn + 1))
    give(game, Command("heal", actor=hero.id, amount=30))
    assert not game.sheet(hero.id).tracks[0].marked
    corner = stage.free_cell(stage.grid.cell(0, 0))
    give(game, Command("put", corner, foe.id))
    assert game.outlook().figure_at(corner).who.id == foe.id
    give(game, Command("remove", actor=foe.id))
    assert game.outlook().figure_at(corner) is None
    give(game, Command("remove", actor=0))
    give(game, Command("remove", actor=1))
    assert game.outcome == "lost"


def test_an_edit_that_makes_no_sense_is_refused_and_changes_nothing():
    game = bout()
    before, taken = game.snapshot(), game.stage.actor(1).cell
    for command, reason in (
        (Command("put", taken, 0), "already there"),
        (Command("put", -5, 0), "Nobody can stand"),
        (Command("wound", actor=0), "from 1 to 99"),
        (Command("heal", actor=4, amount=1), "no such creature"),
        (Command("move", taken), "Run a side first"),
    ):
        with pytest.raises(IllegalCommand, match=reason):
            give(game, command)
    assert game.snapshot() == before


def test_those_who_are_due_are_off_the_map_and_a_mind_gives_its_reasons():
    game = bout()
    assert 4 not in [figure.who.id for figure in game.outlook().everyone]
    while not game.dossier(game.outlook().you.who.id).choices:
        give(game, Command("wait"))
    assert all(game.dossier(game.outlook().you.who.id).choices[0])


@every_system
def test_any_mix_of_playing_editing_and_undoing_verifies(system):
    dice = Dice(system)
    with Session.start(fight_options(skirmish(system), 3)) as session:
        game = session.game
        for _ in range(40):
            now = game.outlook()
            whom, cell = dice.choice(now.everyone).who.id, dice.choice(now.chart.grid.cells)
            edit = Command(dice.choice(EDITS[:3]), cell, whom, dice.between(1, 3))
            side = taking_side(dice.choice((*SIDES, None)))
            command = dice.choice((game.suggest(), game.suggest(), edit, side))
            if now.turn and (game.outcome or dice.chance(0.1)):
                session.undo()
            elif not game.objection(command):
                drive(session.play(command))
    assert session.turns > 10
    assert verify(session.path).first_difference is None


@pytest.mark.parametrize("side", SIDES)
def test_a_creature_has_one_letter_in_the_lab_on_paper_and_in_the_fight(side):
    game = hands_on(bout(), side)
    library, encounter = library_for(game.options), game.options.encounter
    letters = [piece.mark for piece in Layout(library, encounter).pieces.values()]
    assert [unit.mark for unit in Spread(library, encounter, secrets=True).units] == letters
    figures = [one for lineup in game.outlook().stakes.sides for one in lineup.figures]
    for figure, letter in zip(figures, letters, strict=True):
        assert figure.glyph == ("@" if figure.who.stance == "you" else letter)


def test_a_later_stage_of_a_series_goes_by_the_number_of_the_series():
    options = fight_options(skirmish(), MOST_FIGHTS + 7)
    assert new_game(library_for(options), options)[0].outlook().site == "Fight 7 (stage 2)"
