import json
from xml.etree import ElementTree

from content.encounters import encounter_text
from game.tui.app import Brasshex
from game.tui.dialogs import Dialog
from game.tui.fights import play_fight, watch_fight
from game.tui.map_view import MapView
from game.tui.play import PlayScreen
from saves.fights import keep_fight
from saves.keeping import card_of
from saves.shelf import saved_runs
from saves.verify import verify
from tests.game.driver import on_screen, press, settle, text_of
from tests.game.test_viewer import keys
from tests.saves.fights import skirmish


@on_screen
async def test_watching_leaves_no_run_until_the_viewer_takes_over():
    app = Brasshex()
    async with app.run_test(size=(120, 36)) as pilot:
        below = app.screen
        watch_fight(app, skirmish(), 1)
        await keys(pilot, "right")
        assert "Reasons, turn" in text_of(app) and "[red]Zoë[/]" in text_of(app)
        assert "The crew against the foes" in text_of(app)
        await keys(pilot, "escape")
        assert app.screen is below and not saved_runs()
        watch_fight(app, skirmish(), 1)
        await keys(pilot, "t", "enter")
        await settle(pilot)
        assert "Your turn, as" in text_of(app) and len(saved_runs()) == 1
        await press(pilot, "escape", "down", "down", "down", "enter")
        assert app.screen is below
    assert card_of(saved_runs()[0]).is_fight


@on_screen
async def test_the_gms_hand_by_keys_and_by_mouse():
    app = Brasshex()
    async with app.run_test(size=(120, 36)) as pilot:
        play_fight(app, skirmish(), None)
        await settle(pilot)
        screen, first = app.screen, app.screen.now.you
        await press(pilot, "x", "W", "2", "enter")
        assert screen.now.you.vigour < 1 and "The GM wounds" in text_of(app)
        await press(pilot, "H", "9", "enter")
        assert screen.now.you.vigour == 1
        await press(pilot, "escape")
        await pilot.click(MapView, screen.map_view.offset_of(first.cell), button=3)
        await settle(pilot)
        assert isinstance(app.screen, Dialog)
        await press(pilot, "down", "enter")
        free = screen.game.stage.free_cell(first.cell)
        await pilot.click(MapView, screen.map_view.offset_of(free))
        await settle(pilot)
        assert screen.now.you.cell == free
        await press(pilot, "X", *"zo", "enter")
        assert not any("Zoë" in figure.who.name for figure in screen.now.everyone)
        await press(pilot, "U", "U")
        assert screen.now.you.cell == first.cell and isinstance(app.screen, PlayScreen)
    assert verify(saved_runs()[0]).first_difference is None


def test_a_fight_in_plain_mode(brasshex, tmp_path):
    file = tmp_path / "fight.toml"
    file.write_text(encounter_text(skirmish()), encoding="utf-8")
    assert "Choose 1, 2 or none" in brasshex("fight", file, "--side", "3", "--plain")[0]
    assert "You run the second side" in brasshex("fight", file, "--side", "2", "--plain")[1]
    typed = "attack\nlook\nput 1 0,0\nput 1 x\nwound 3\nlook 3\nside\nside 1\nhelp\nfinish\n"
    code, told = brasshex("fight", file, "--side", "none", "--plain", typed=typed)
    assert not code and "Share" not in told and "Fight 1 of seed 1" in told
    for words in (
        "Run a side first",
        "to 0,0",
        "Give a column",
        "The GM wounds",
        "Now: ",
        "Side 2",
    ):
        assert words in told
    assert "You run the crew" in told


def test_a_kept_fight_is_summed_up_verified_and_exported(brasshex, tmp_path):
    path = keep_fight(skirmish(), 1, tmp_path / "run")
    assert json.loads(brasshex("summary", path, "--json")[1])["code"] is None
    assert json.loads(brasshex("replay", path, "--verify", "--json")[1])["ok"]
    for name in ("moment.svg", "whole.cast"):
        assert not brasshex("export", path, "-o", tmp_path / name, "--size", "80x24")[0]
    assert "Reasons" in "".join(ElementTree.parse(tmp_path / "moment.svg").getroot().itertext())
    assert "Round 1" in (tmp_path / "whole.cast").read_text(encoding="utf-8")
