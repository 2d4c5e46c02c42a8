"""Scenarios brought to a place where the oracle can be tried."""

from content.store import load_library
from engine.director import oracle
from engine.play.game import new_game
from engine.play.musings import commands
from engine.world.commands import Command, drive
from engine.world.events import Told
from game.setup import choose_options


def begun(seed=1, system="xaos"):
    return new_game(load_library(system), choose_options(str(seed), system, mode="story"))[0]


def play(game, command):
    return drive(game.play(command))


def kept(events):
    """What goes into the journal as the oracle's or as a note."""
    return " ".join(
        e.text for e in events if isinstance(e, Told) and e.journal in ("oracle", "note")
    )


def told(events):
    return " ".join(event.text for event in events if isinstance(event, Told))


def answer(game, question, step=0):
    """All that is told after the question itself."""
    return told(play(game, commands.ask(question, step))).partition(
        f"You ask, “{oracle.cleaned(question)}” "
    )[2]


def in_a_site(seed=1, system="xaos"):
    """At the way in, with no fight begun."""
    games = (begun(f"{seed} {attempt}", system) for attempt in range(50))
    return next(game for game in games if not game.stage.scene.fight)


def on_the_road(seed=1, system="xaos"):
    game = in_a_site(seed, system)
    play(game, Command("leave"))
    assert game.outlook().phase == "region"
    return game


def in_a_fight(seed=1, system="xaos"):
    game = in_a_site(seed, system)
    stage = game.stage
    for foe in stage.standing("foes")[:1]:
        stage.place(foe, stage.free_cell(stage.leader.cell))
        foe.mind.alert = foe.mind.spotted = True
    play(game, Command("wait"))
    return game if stage.scene.fight else in_a_fight(f"{seed} again", system)
