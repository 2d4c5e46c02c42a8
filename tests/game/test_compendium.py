import json

import pytest

from content.store import load_library
from engine.rules.registry import SYSTEMS
from game.compendium.index import articles, find
from game.compendium.pages import page
from game.tui.app import Brasshex
from game.tui.dialogs import Dialog
from tests.arena import library, library_with
from tests.game.driver import on_screen, past_the_story, press, quiet_app, text_of


def names(typed, content=None):
    return [article.name for article in find(articles(content or library()), typed)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_entry_has_a_page_with_no_name_left_unfilled(system):
    content = library(system)
    every = articles(content)
    assert len(every) == sum(map(len, content.kinds.values()))
    for article in every:
        words = "\n".join(line.plain for line in page(content, system, article))
        assert words and "$" not in words.replace("$ ", ""), article.entry.id
        assert article.rules or not getattr(article.entry, "effects", ()), article.entry.id


def test_a_name_comes_before_a_mention_and_any_spelling_finds_it():
    assert names("giant rat")[0] == names("GIANT-RAT")[0] == names("gíant ra")[0] == "giant rat"
    assert "privateer" not in names("rat")
    assert not names("?!") and len(names("")) == len(articles(library()))


def test_homebrew_is_described_and_found_by_its_effects():
    effects = [{"do": "afflict", "condition": "prone"}, {"do": "push", "hexes": 4}]
    power = {"name": "Toot", "says": "toot", "aim": "foe", "reach": 9, "effects": effects}
    content = library_with("xaos", [("item", {"id": "horn", "name": "[red]horn", "power": power})])
    (horn,) = find(articles(content), "toot push prone")
    assert horn.rules == ["Toot (an action, range 9): Prone and a push of 4 hexes."]


def test_find_describes_what_is_named_and_lists_the_rest(brasshex):
    code, out = brasshex("content", "find", "revolver", "--kind", "weapon")
    assert code == 0 and out.startswith("Revolver\nWeapon · From the book")
    assert "bulldog revolver" in out
    found = json.loads(brasshex("content", "find", "prone", "--json")[1])
    assert (found[0]["id"], found[0]["kind"]) == ("prone", "condition") and found[0]["rules"]
    assert "Did you mean 'revolver'?" in brasshex("content", "find", "revolvre")[0]


def test_coverage_counts_every_entry_once(brasshex):
    rows = json.loads(brasshex("content", "coverage", "--system", "uber", "--json")[1])
    kinds = load_library("uber").kinds
    assert {row["kind"]: row["entries"] for row in rows} == {
        k: len(v) for k, v in kinds.items() if v
    }
    assert all(row["entries"] == row["full"] + row["partial"] + row["narrated"] for row in rows)


@on_screen
async def test_an_entry_is_looked_up_in_play_and_the_search_is_kept():
    async with quiet_app().run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        await press(pilot, "C", *"giant", "space", *"rat")
        await pilot.pause()
        await press(pilot, "enter")
        await pilot.pause()
        assert "Creature · From the book" in text_of(pilot.app)
        await press(pilot, "escape")
        await pilot.pause()
        assert pilot.app.screen.query_one("Input").value == "giant rat"
        await press(pilot, "escape")
        assert pilot.app.screen is screen and screen.session.turns == 0


@on_screen
async def test_the_title_screen_opens_it_for_any_game():
    async with Brasshex().run_test(size=(80, 24)) as pilot:
        await pilot.press("end", "up", "enter")
        while not isinstance(pilot.app.screen, Dialog):
            await pilot.pause()
        await pilot.press("down", "enter")
        while not pilot.app.screen.query("Input"):
            await pilot.pause()
        await pilot.pause()
        assert "Captain Spaalding" in text_of(pilot.app)
