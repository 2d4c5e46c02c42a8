import multiprocessing

import pytest

from content.encounters import read_encounter
from game.replay.viewer import Viewer
from game.tui.app import Brasshex
from game.tui.play import PlayScreen
from game.workbench.backroom import Backroom
from game.workbench.screen import LabScreen
from tests.game.driver import on_screen
from tests.game.workbench.room import CELLAR, Lab, lab_on


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cellar.toml"


@on_screen
async def test_an_encounter_is_built_by_keys_and_saved_with_its_comments(file):
    async with lab_on(file, size=(80, 24)) as lab:
        await lab.press("t")
        await lab.type("crate")
        await lab.press("left", "left", "space", "escape", "a")
        await lab.type("wolf")
        await lab.press("space", "escape", "e", "enter")
        await lab.type("[red]Zoë[/]")
        await lab.type("leader")
        await lab.press("escape")
        assert "[red]Zoë[/]" in lab.text and "unsaved" in lab.text
        await lab.press("ctrl+s")
        assert lab.terrain(5, 2)[-1] == "crate" and "unsaved" not in lab.text
        assert read_encounter(file) == lab.encounter
    wolf = read_encounter(file).sides[1].troops[1]
    assert (wolf.creature, wolf.name, wolf.leader) == ("wolf", "[red]Zoë[/]", True)
    assert "# For Tuesday." in file.read_text() and "# he owes Ada money" in file.read_text()


@on_screen
async def test_the_mouse_moves_creatures_and_a_stroke_is_undone_whole(file):
    async with lab_on(file) as lab:
        await lab.drag((7, 2), (6, 2), (4, 1))
        await lab.drag((7, 3), (0, 0))
        assert lab.places(1) == [(4, 1), (7, 3)] and "no place to stand" in lab.text
        moved = lab.encounter
        await lab.press("t")
        await lab.type("brick wall")
        await lab.drag((2, 1), (6, 1))
        walls = [lab.terrain(column, 1) == ["brick-wall"] for column in range(2, 7)]
        assert walls == [True, True, False, True, True]
        await lab.press("U")
        assert lab.encounter == moved
        await lab.press("R")
        assert lab.terrain(6, 1) == ["brick-wall"]


@on_screen
async def test_odds_are_only_ever_those_of_the_encounter_in_hand(file):
    async with lab_on(file) as lab:
        await lab.odds()
        assert "6 fights" in lab.text
        lab.screen.reckoner.backroom.door.clear()
        await lab.press("x")
        assert "Fighting…" in lab.text and "%" not in lab.text
        await lab.press("U")
        assert "6 fights" in lab.text
        await lab.press("R", "shift+tab", "x", "w")
        assert "It cannot be fought" in lab.text and "A side needs someone" in lab.text
        assert lab.app.screen is lab.screen


@on_screen
async def test_the_heat_map_and_the_report_show_where_and_how_heroes_fall(file):
    hopeless = CELLAR.replace('mark = "t"', 'mark = "t"\ntemplates = ["legendary"]')
    async with lab_on(file, hopeless) as lab:
        await lab.odds()
        await lab.press("H")
        [(cell, _)] = lab.screen.bench.draft.tally.falls.most_common(1)
        x, y = lab.screen.easel.offset_of(cell)
        assert "9" in lab.text.splitlines()[y + 1][x - 1 : x + 3]
        await lab.press("o")
        assert "Risk and damage" in lab.text


@on_screen
async def test_fights_return_to_the_lab_and_quitting_from_one_asks_about_its_work(file):
    async with lab_on(file) as lab:
        await lab.press("d")
        await lab.odds()
        await lab.press("W", "enter")
        assert isinstance(lab.app.screen, Viewer)
        await lab.press("escape")
        await lab.until(lambda: lab.app.screen is lab.screen)
        await lab.press("g", "down", "enter")
        assert any(isinstance(screen, PlayScreen) for screen in lab.app.screen_stack)
        await lab.press("ctrl+q")
        assert "unsaved changes" in lab.text
        await lab.press("enter")
        await lab.until(lambda: lab.app.return_code is not None)
    assert read_encounter(file).sides[1].size == 3


@on_screen
async def test_nothing_is_overwritten_unasked(file):
    async with lab_on(file) as lab:
        await lab.press("d")
        file.write_text(outside := CELLAR + "# A late thought.\n")
        await lab.press("ctrl+s")
        assert "changed outside the lab" in lab.text
        await lab.press("enter")
        assert file.read_text() == outside
        await lab.press("ctrl+s", "down", "enter")
        assert "# A late thought." in file.read_text() and read_encounter(file) == lab.encounter

        (notes := file.with_suffix(".md")).write_text("Mine")
        await lab.odds()
        await lab.press("E", "enter", "enter", "enter")
        assert notes.read_text() == "Mine" and not file.with_suffix(".svg").exists()
        await lab.press("E", "enter", "enter", "down", "enter")
    assert "by 6 simulated fights" in notes.read_text()
    assert "thug" in file.with_suffix(".svg").read_text().lower()
    assert "thug" not in file.with_name("cellar-players.svg").read_text().lower()


@on_screen
async def test_a_real_process_fights_and_fits_and_is_gone_afterwards(file):
    async with lab_on(file, backroom=Backroom()) as lab:
        await lab.odds()
        assert multiprocessing.active_children()
        await lab.press("f", "down", "down", "down", "enter")
        await lab.until(lambda: lab.screen.is_idle)
        assert "deadly" in lab.screen.bench.news
        assert {troop.creature for troop in lab.encounter.sides[1].troops} == {"thug"}
    assert not multiprocessing.active_children()


@on_screen
async def test_the_title_screen_opens_the_lab_and_is_returned_to():
    async with Brasshex().run_test() as pilot:
        title = Lab(pilot)
        await title.press("end", "up", "up", "up", "enter")
        await title.until(lambda: isinstance(pilot.app.screen, LabScreen))
        assert "Foes" in title.text
        await title.press("q")
        await title.until(lambda: pilot.app.screen is title.screen)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cellar.toml", "--system", "uber"], "This is for xaos"),
        (["cellar.toml", "--seed", "3"], "its own seed"),
        (["celar"], "must end in .toml"),
        (["nowhere/new.toml"], "no such folder"),
    ],
)
def test_the_command_refuses_before_it_opens(brasshex, file, arguments, message):
    file.write_text(CELLAR)
    assert message in brasshex("lab", *arguments)[0]
