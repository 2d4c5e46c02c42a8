import json

import pytest
from textual.app import App
from typer.testing import CliRunner

from engine.errors import BrasshexError, IllegalCommand
from engine.play.game import desk_of
from engine.play.musings import commands
from game.cli.oracle import app
from game.plain.oracle import interpret
from game.tui.oracle import consult
from tests.engine.play.musing import in_a_fight, in_a_site, play
from tests.game.driver import on_screen


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False).stdout


def test_the_command_answers_by_its_seed_and_odds():
    def answers(odds):
        asked = ("Is it locked?", "--json", "--odds", odds, "--seed")
        return [json.loads(run(*asked, str(seed))) for seed in range(40)]

    sure, doubtful = answers("Almost-Certain"), answers("very unlikely")
    assert sure == answers("certain")
    assert [one["answer"] for one in sure].count("yes") > 33
    assert [one["answer"] for one in doubtful].count("no") > 24
    assert any(one["twist"] for one in sure)
    assert sure[0]["text"] in run("Is", "it", "locked?", "--odds", "certain", "--seed", "0")


def test_the_command_inspires():
    drawn = json.loads(run("--inspire", "--system", "mechanoids", "--seed", "1", "--json"))
    assert list(drawn) == ["seed", "action", "theme", "detail"]


@pytest.mark.parametrize(
    ("words", "says"),
    [((), "Ask a question"), (("Eh?", "--odds", "likley"), "'likely'"), (("x" * 301,), "300")],
)
def test_the_command_refuses_bad_input(words, says):
    with pytest.raises(BrasshexError, match=says):
        run(*words)


def test_typed_lines_keep_their_case():
    game = in_a_site()
    play(game, commands.thread("Who?"))
    lines = {
        "ask Is Ada in?": commands.ask("Is Ada in?"),
        "ASK very-likely: Is Ada in?": commands.ask("Is Ada in?", 2),
        "ask Evening yet?": commands.ask("Evening yet?"),
        "inspire": commands.inspire(),
        "note Buy $5 of [red] Ink": commands.note("Buy $5 of [red] Ink"),
        "thread Find Ada": commands.thread("Find Ada"),
        "threads": "Open threads:\n1. Who?",
        "close 1 The Cook": commands.close(1, "The Cook"),
        "person hostile Wilf, an heir": commands.person("Wilf, an heir", -1),
        "try Kick the door": commands.venture("Kick the door", "force", 1, "story"),
        "try supplies: Rifle it": commands.venture("Rifle it", "search", 2, "supplies"),
        "try easy lore: Kick it": commands.venture("Kick it", "lore", 0, "story"),
        "try to shout: Fire!": commands.venture("to shout: Fire!", "menace", 1, "story"),
        "notes": None,
        "go 1": None,
    }
    assert {line: interpret(game, line) for line in lines} == lines
    assert "%" in interpret(game, "try Kick the door?")
    assert "Find supplies" in interpret(game, "try")
    for line in "close 2", "try hard hinder: Trip them":
        with pytest.raises(IllegalCommand):
            interpret(game, line)


class Parlour(App):
    def __init__(self, game):
        super().__init__()
        self.game, self.commands = game, []

    def on_mount(self):
        self.run_worker(self._consult())

    async def _consult(self):
        self.commands.append(await consult(self.game, self.push_screen_wait))


async def chosen(game, *keys):
    parlour = Parlour(game)
    async with parlour.run_test() as pilot:
        for key in keys:
            await pilot.pause()
            await pilot.press(key)
        await pilot.pause()
    return parlour.commands[0]


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("a O k enter up enter", commands.ask("Ok", 1)),
        ("f up enter", commands.ask("Is an ally coming to help?", -3)),
        ("i", commands.inspire()),
        ("n space enter [ b ] enter", commands.note("[b]")),
        ("h escape escape", None),
        ("p V i enter down enter", commands.person("Vi", 1)),
        ("t d i g enter enter", commands.venture("dig", "search", 1, "story")),
        ("t d i g enter up enter down enter enter", commands.venture("dig", "search", 2, "story")),
        ("t x enter up up enter up enter enter", commands.venture("x", "endure", 1, "story")),
    ],
)
@on_screen
async def test_the_dialogs_make_commands(keys, command):
    assert await chosen(in_a_site(), *keys.split()) == command


@on_screen
async def test_a_fact_needs_no_odds_and_a_thread_can_be_closed():
    game = in_a_site()
    assert await chosen(game, "a", *"fog", "enter") == commands.ask("fog")
    play(game, commands.thread("[red]Who?"))
    assert await chosen(game, "c", "enter") == commands.close(1)


@on_screen
async def test_a_foe_can_be_hindered_from_the_dialogs():
    game = in_a_fight()
    command = await chosen(game, "t", "x", "enter", "down", "enter")
    assert command.cell == desk_of(game).wagers[1].foe
    assert not game.objection(command)
