import asyncio
import re

import pytest
from textual.app import App
from textual.widgets import Static

from content.encounters import encounter_text
from content.store import load_library
from engine.rules.registry import SYSTEMS
from engine.world.commands import Command, drive
from engine.world.events import Attacked, Directed, Dropped, Gauged, Harmed, RoundBegan, Who
from game.cli import journal as command
from game.cli.commands import app
from game.journal.director import director_view
from game.journal.fights import Fight
from game.journal.markdown import journal
from game.journal.record import read_record
from game.journal.story import chapters_of
from game.journal.voice import Voice, spoken
from game.setup import choose_options
from game.tui.app import Brasshex
from game.tui.journal import director_dialog, journal_dialog
from game.workbench.rerolls import fresh_encounter
from saves.runfile import RunFile
from saves.session import Session
from tests.saves.playing import play, rewrite

YOU, ADA = Who(0, "Bram", True, "you"), Who(1, "Ada", True, "friend")
BOSS = Who(2, "Madam Flange", True, "foe")
THUG, OTHER = Who(3, "scarred thug", False, "foe"), Who(4, "thug 2", False, "foe")


def played(path, turns, system="xaos", seed="2"):
    with Session.start(choose_options(seed, system), path) as session:
        play(session, turns)
    return session


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return played(tmp_path_factory.mktemp("journal") / "run", 3000)


def told(events, ending="over"):
    fight = Fight(Voice(load_library("xaos"), "1"), {}, is_first=True)
    for event in events:
        fight.see(event)
    return [fight.opening(), *fight.outcome(ending)]


def felling(who, verb, target, says="go down"):
    return Attacked(who, verb, target, (), "hit"), Dropped(target, says)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_whole_run_has_a_chapter_for_each_site_and_no_game_speak(system, tmp_path):
    session = played(tmp_path / "run", 3000, system)
    record = read_record(session.path)
    chapters, story = chapters_of(record), journal(record).partition("\n---\n")[0]
    sites = [one.title for one in chapters if one.kind == "site" and "again" not in one.title]
    assert sites == [scene.site for scene in session.game.scenes()]
    assert (chapters[0].kind, chapters[-1].kind) == ("opening", "ending")
    assert "journey" in {one.kind for one in chapters}
    days = [day for one in chapters for day in (one.first_day, one.last_day)]
    assert days == sorted(days)
    assert days[-1] == record.known.day
    assert not re.search(r"Your goal:|New lead:|away with:|You now play|\$|\{|×", story)


def test_a_fight_names_who_was_met_the_telling_blow_and_who_ran():
    opening, blow, end = told(
        [
            RoundBegan(1, (YOU, THUG, ADA, BOSS, OTHER)),
            *felling(ADA, "shoot", BOSS, "be Killed"),
            *felling(BOSS, "cut at", ADA),
            Dropped(THUG, "surrender"),
            Dropped(OTHER, "get away"),
        ]
    )
    assert "Madam Flange and two thugs" in opening
    assert "Ada shoots Madam Flange, who is killed" in blow
    assert end == "One of the thugs surrenders, and the other thug gets away; but Ada goes down."


def test_a_hazard_has_the_credit_for_its_victim():
    events = [RoundBegan(1, (YOU, THUG)), Attacked(YOU, "punch", THUG, (), "hit")]
    events += [Harmed(THUG, "3", cause="powder keg"), Dropped(THUG, "go down")]
    assert told(events)[1:] == ["The powder keg does for the thug."]


def test_a_lost_fight_ends_with_the_last_blow_and_an_open_one_says_so():
    events = [RoundBegan(1, (YOU, ADA, BOSS)), *felling(BOSS, "shoot", ADA, "die")]
    assert told(events, "going on")[-1] == "The fight is not over yet."
    lost = told([*events, *felling(BOSS, "shoot", YOU)], "beaten")
    assert lost[1].startswith("Ada dies; then Madam Flange shoots you, and ")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Evening.", "“Evening,” says Ada."),
        ("Who goes there? Sorry.", "“Who goes there?” asks Ada. “Sorry.”"),
        ("Ask Mr. Crank. He knows.", "“Ask Mr. Crank,” says Ada. “He knows.”"),
        ("Well...", "“Well...” says Ada."),
    ],
)
def test_speech_is_set_as_speech(words, expected):
    assert spoken(words, "says Ada") == expected


def test_what_was_undone_is_left_out():
    with Session.start(choose_options("2")) as session:
        now = journal(read_record(session.path))
        before = now
        while now == before:
            play(session, 1)
            before, now = now, journal(read_record(session.path))
        session.undo()
    assert journal(read_record(session.path)) == before
    assert "the story is not over" in before


def test_coming_back_to_a_site_begins_a_chapter():
    with Session.start(choose_options("2")) as session:
        game = session.game
        site, cell = game.outlook().site, game.stage.world.region.at
        drive(session.play(Command("leave")))
        away = game.targets("move")
        towns = [town.cell for town in game.stage.world.region.towns]
        for step in (next(one for one in away if one not in towns), cell):
            while game.outlook().dilemma:
                play(session, 1)
            drive(session.play(Command("move", step)))
    *_, journey, again = chapters_of(read_record(session.path))
    assert again.title == f"{site} again"
    assert again.blocks[0].text.startswith("You slip back into")
    assert journey.kind != "opening"


def test_it_tells_nothing_that_the_party_does_not_know(tmp_path):
    session = played(tmp_path / "run", 0)
    stage, text = session.game.stage, journal(read_record(session.path))
    story, library = stage.world.story, stage.library
    _, appendices = text.split("\n---\n")
    for site in story.chapters[1:-1]:
        assert f"**{site.name}".lower() not in appendices.lower()
    for person in story.people.values():
        assert (f"**{person.name}.**" in appendices) == person.is_known
        assert library.wants[person.want].text not in text
        assert library.secrets[person.secret].text not in text


def test_notes_and_rulings_are_quotes_and_stay_text(tmp_path):
    path = played(tmp_path / "run", 2).path
    note = {"is": "told", "journal": "note", "text": "A secret: *Zoë*\n# <b>[x](y) \x1b[2J"}
    ruling = {"is": "told", "journal": "oracle", "text": "Is it locked? No."}
    rewrite(path, 2, lambda line: line.update(events=[note, ruling, ruling | {"text": "A sign."}]))
    text = journal(read_record(path))
    assert "\n\n> *Note:* A secret: \\*Zoë\\* \\# \\<b\\>\\[x\\](y) \\[2J\n\n" in text
    assert "\n\n> *Oracle:* Is it locked? No. A sign.\n\n" in text


@pytest.mark.parametrize("width", [20, 70, 200])
def test_the_director_shows_every_move_under_a_chart_that_fits(finished, width):
    events = [event for turn in RunFile(finished.path) for event in turn.events]
    lines = [line.plain for line in director_view(read_record(finished.path), width)]
    chart = [line for line in lines if line[6:7] == "│" or line.startswith(("swell", "sites"))]
    assert len(chart) == 9
    assert max(map(len, chart)) <= width
    assert re.findall(r"\d", chart[-1]) == [str(n + 1) for n in range(len(finished.game.scenes()))]
    peaked = any(isinstance(event, Gauged) and event.swell == "peak" for event in events)
    assert width < 70 or ("^" in chart[-2]) == peaked
    reasons = [line.partition(": ")[2] for line in lines if re.match(r"\w \w+, day ", line)]
    assert reasons == [f"{event.reason}." for event in events if isinstance(event, Directed)]


def test_the_journal_opens_at_its_end_and_both_dialogs_fit_a_small_screen(finished):
    asyncio.run(_look_through(finished))


async def _look_through(finished):
    class Host(App):
        CSS_PATH = Brasshex().css_path

    async with Host().run_test(size=(80, 24)) as pilot:
        await pilot.app.push_screen(journal_dialog(finished.path))
        await pilot.pause()
        text = pilot.app.screen.query_one("#text")
        assert text.scroll_y == text.max_scroll_y > 0
        await pilot.press("tab")
        assert str(text.query_one(Static).content).startswith("The goal")
        await pilot.press("right")
        assert str(text.query_one(Static).content).startswith(
            finished.game.stage.world.story.villain
        )
        await pilot.press("tab")
        await pilot.pause()
        assert text.scroll_y == text.max_scroll_y > 0
        await pilot.press("escape")
        await pilot.app.push_screen(director_dialog(finished.path))
        await pilot.pause()
        assert pilot.app.screen.region.contains_region(pilot.app.screen.query_one("#box").region)
        assert pilot.app.screen.query_one("#text Static").size.width >= 70


@pytest.fixture
def registered(monkeypatch):
    if all(group.typer_instance is not command.app for group in app.registered_groups):
        monkeypatch.setattr(app, "registered_groups", [*app.registered_groups])
        app.add_typer(command.app)


@pytest.mark.usefixtures("registered")
def test_the_command_takes_the_latest_run_and_replaces_nothing(brasshex, tmp_path):
    assert "no run yet" in brasshex("journal")[0]
    title = played(None, 3).game.outlook().title
    code, printed = brasshex("journal")
    assert (code, printed.splitlines()[0]) == (0, f"# {title}")
    assert brasshex("journal", "-o", tmp_path / "a.md")[0] == 0
    assert (tmp_path / "a.md").read_text() == printed
    assert "name is taken" in brasshex("journal", "-o", tmp_path / "a.md")[0]
    assert "Storyteller" in brasshex("journal", "--director")[1]
    assert "not a Brasshex run" in brasshex("journal", tmp_path / "a.md")[0]


@pytest.mark.usefixtures("registered")
def test_a_single_fight_has_no_journal(brasshex, tmp_path):
    encounter = tmp_path / "a.toml"
    encounter.write_text(encounter_text(fresh_encounter(load_library("xaos"), "xaos", "1")))
    brasshex("fight", encounter, "--plain", "--save", tmp_path / "run")
    assert "single fight" in brasshex("journal", tmp_path / "run")[0]


def test_a_damaged_run_is_told_as_far_as_it_can_be_read(tmp_path):
    path = played(tmp_path / "run", 5).path
    rewrite(path, 4, lambda line: line.update(events=3))
    record = read_record(path)
    assert (len(record.leaves), "Turn 4" in record.damage) == (4, True)
