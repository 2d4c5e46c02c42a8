import pytest

from engine.rules.registry import SYSTEMS
from engine.story.prose import chapter_of
from engine.world.commands import Command, drive
from engine.world.events import Passage, Told
from game import choices, sheets
from game.replay.reel import Reel
from game.replay.theatre import Theatre
from game.tui.app import Brasshex
from game.tui.tables import Table
from saves.runfile import RunFile
from saves.verify import verify
from tests.game.driver import on_screen, past_the_story, press, session_when, settle, text_of
from tests.game.moments import can_talk, in_a_town, in_an_incident, on_the_road


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("game.tui.turns.STEP_PAUSE", 0)


def words_of(app):
    """Whatever the lines that they were wrapped to. Only the topmost frame's are read."""
    box = app.screen.query_one("#box").region.shrink((0, 1, 0, 1))
    rows = text_of(app).splitlines()[box.y : box.bottom]
    return " ".join(" ".join(row[box.x : box.right] for row in rows).split())


def last_command(session):
    return RunFile(session.path).turn(session.turns).command


@pytest.mark.parametrize("system", SYSTEMS)
@on_screen
async def test_g_and_enter_reach_the_chosen_lead_whatever_stops_the_party(system):
    session = session_when(on_the_road, system=system, mode="story")
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        quest = screen.now.stakes
        lead = [one for one in quest.leads if one.kind == "plot"][-1]
        for words in (quest.purse, f"Day {quest.day}", "Where to go", "Go to…"):
            assert words in text_of(pilot.app)
        await press(pilot, "g")
        assert f"{lead.time} {lead.bearing} {lead.spare}" in words_of(pilot.app)
        await press(pilot, str(quest.destinations.index(lead) + 1))
        for _ in range(40):
            await past_the_story(pilot)
            if screen.now.phase != "region":
                break
            if not screen.now.dilemma:
                assert "g, Enter: on to" in text_of(pilot.app)
                assert screen.attention.bound_for == lead.cell
                await press(pilot, "g", "enter")
            elif choices.way_out(screen.now, listed := choices.answers(screen.game)):
                await press(pilot, "escape")
            else:
                safest = min(listed, key=lambda one: (bool(one.barred), "fight" in one.cost))
                await press(pilot, str(listed.index(safest) + 1))
        is_waylaid = chapter_of(screen.game.stage).kind == "road"
        assert screen.now.site == lead.name or is_waylaid
    assert verify(session.path).first_difference is None


@on_screen
async def test_the_region_names_its_places_times_a_hover_and_takes_a_click():
    session = session_when(on_the_road)
    async with Brasshex(session).run_test(size=(160, 50)) as pilot:
        screen = await past_the_story(pilot)
        lead, start = screen.now.stakes.leads[0], screen.now.you.cell
        drawn = screen.map_view.render_lines(screen.map_view.region.reset_offset)
        on_map = "\n".join(strip.text for strip in drawn)
        assert any(sheets.brief_name(one) in on_map for one in screen.now.stakes.destinations)
        await pilot.hover(screen.map_view, screen.map_view.offset_of(lead.cell))
        await settle(pilot)
        assert f"{lead.time} away" in text_of(pilot.app)
        await pilot.hover("#keys")
        await settle(pilot)
        rows = [row[screen.map_view.size.width :] for row in text_of(pilot.app).splitlines()]
        row = next(y for y, row in enumerate(rows) if f"◆ {sheets.brief_name(lead)[:9]}" in row)
        await pilot.click(offset=(screen.map_view.size.width + 5, row))
        await settle(pilot)
        assert screen.game.stage.world.region.at != start


@on_screen
async def test_in_the_region_pages_open_and_keys_for_sites_say_so():
    session = session_when(on_the_road)
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        before, quest = screen.game.snapshot(), screen.now.stakes
        for key in ("f", "t", "s", "S", "z", "r", "w", "F", "A", "less_than_sign"):
            await press(pilot, key)
            assert "is for sites" in text_of(pilot.app)
        pages = {"i": quest.purse, "c": screen.now.you.who.name, "q": "It ticks every"}
        for key, words in (pages | {"enter": "Go to a lead", "colon": "Type to search"}).items():
            await press(pilot, key)
            await pilot.pause()
            assert words in words_of(pilot.app)
            await press(pilot, "escape")
        await press(pilot, "tab")
        assert screen.attention.cursor == quest.destinations[0].cell
        await press(pilot, "x", "escape", "escape", "plus", "plus", "minus")
        assert screen.game.snapshot() == before


@on_screen
async def test_a_dilemma_fits_is_answered_by_a_digit_shows_its_upshot_and_can_be_undone():
    session = session_when(in_an_incident)
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        put, listed = screen.now.dilemma, choices.answers(screen.game)
        await pilot.pause()
        assert " ".join(put.text.split()) in words_of(pilot.app)
        for number, choice in enumerate(listed, 1):
            assert f"{number} {choice.name[:12]}" in words_of(pilot.app)
            assert choice.odds in words_of(pilot.app)
        await press(pilot, "escape")
        assert "Back to the game" in text_of(pilot.app)
        await press(pilot, "escape", "q", "escape")
        number, choice = next((n, one) for n, one in enumerate(listed, 1) if not one.barred)
        await press(pilot, str(number))
        await pilot.pause()
        assert last_command(session) == choice.command
        events = RunFile(session.path).turn(session.turns).events
        upshot = next(one.text for one in events if isinstance(one, Told) and one.journal)
        assert upshot in words_of(pilot.app)
        await past_the_story(pilot)
        await press(pilot, "U")
        assert screen.now.dilemma == put
        assert isinstance(pilot.app.screen, Table)


@on_screen
async def test_an_enter_meant_for_a_page_does_not_answer_a_new_dilemma(monkeypatch):
    monkeypatch.setattr("game.tui.listener.monotonic", lambda: 1.0)
    session = session_when(in_an_incident)
    turns = session.turns
    async with Brasshex(session).run_test(size=(120, 36)) as pilot:
        await past_the_story(pilot)
        await pilot.press("enter", "enter", "space")
        await settle(pilot)
        assert session.turns == turns


@on_screen
async def test_t_opens_a_talk_that_escape_does_not_turn_into_a_fight():
    session = session_when(can_talk)
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        assert "t Talk or trick" in text_of(pilot.app)
        odds = sheets.percent(screen.game.forecast(Command("talk")).chance)
        await press(pilot, "t")
        for words in (f"1 Talk {odds}", "Strike first", "Sneak"):
            assert words in words_of(pilot.app)
        await press(pilot, "1")
        await past_the_story(pilot)
        assert "Patience" in words_of(pilot.app)
        await press(pilot, "escape", "escape")
        assert last_command(session) == Command("talk")
        await press(pilot, "1")
        await pilot.pause()
        assert last_command(session).action.startswith("argue:")
        assert " v " in words_of(pilot.app)


@on_screen
async def test_the_top_line_gives_the_alarm_and_the_chance_of_going_unnoticed():
    session = session_when(can_talk)
    session.game.stage.scene.alarm = 1
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        await press(pilot, "s")
        odds = sheets.percent(screen.game.forecast(Command("sneak")).chance)
        assert f"Alarm ●○○  Unnoticed {odds}" in text_of(pilot.app).splitlines()[0]


@on_screen
async def test_a_town_sells_refuses_a_barred_row_and_is_left_by_escape():
    session = session_when(in_a_town)
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        town, purse = screen.now.dilemma.title, screen.now.stakes.purse

        def key_of(holds):
            return str(1 + [holds(one) for one in screen.game.offers()].index(True))

        await press(pilot, key_of(lambda offer: offer.key == "market"))
        await press(pilot, key_of(lambda one: one.key.startswith("buy:") and not one.barred))
        await pilot.pause()
        assert "You buy" in words_of(pilot.app)
        assert screen.now.stakes.purse != purse
        await press(pilot, "escape")
        assert screen.now.dilemma.title == town
        turns = session.turns
        await press(pilot, key_of(lambda offer: bool(offer.barred)))
        assert session.turns == turns
        await press(pilot, "escape")
        assert pilot.app.screen is screen
        await press(pilot, "e")
        assert screen.now.dilemma.title == town


@on_screen
async def test_rewards_and_new_leads_are_on_the_page_that_ends_a_scene():
    session = session_when(on_the_road)
    events = session.backlog[-1]
    assert any(isinstance(event, Passage) for event in events)
    async with Brasshex(session).run_test(size=(120, 50)) as pilot:
        await settle(pilot)
        await pilot.pause()
        leads = [e.text for e in events if isinstance(e, Told) and e.text.startswith("New lead")]
        assert leads
        assert all(lead in words_of(pilot.app) for lead in leads)


@on_screen
async def test_a_replay_shows_a_dilemma_with_the_answer_that_was_given(tmp_path):
    with session_when(in_an_incident) as session:
        turn, put = session.turns, session.game.outlook().dilemma
        choice = [one for one in choices.answers(session.game) if not one.barred][-1]
        drive(session.play(choice.command))
    theatre = Theatre(Reel(session.path, turn))
    async with Brasshex(first=lambda: theatre).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        assert put.title[:15] in text_of(pilot.app)
        assert f"▸ {choice.name[:12]}" in text_of(pilot.app)
        await theatre.export(tmp_path / "moment.svg")
    assert ">Answers<" in (tmp_path / "moment.svg").read_text()


@on_screen
async def test_a_clock_that_runs_out_on_the_road_is_foreseen_and_ends_the_run():
    session = session_when(on_the_road)
    story = session.game.stage.world.story
    story.clock, story.banked = story.clock_size - 1, story.tick_hours - 1
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        await past_the_story(pilot)
        await press(pilot, "g")
        assert "too late" in words_of(pilot.app)
        await press(pilot, "enter")
        while "Play another" not in text_of(pilot.app):
            await press(pilot, "enter")
        assert "Too late" in text_of(pilot.app)
