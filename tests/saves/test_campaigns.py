"""Campaigns as files: linked runs, each of which stands alone."""

import base64
import json

import pytest

from game.setup import choose_options, sequel_to
from game.tui.app import Brasshex
from saves.fights import keep_fight
from saves.runfile import BadRun, RunFile
from saves.session import Session
from saves.shelf import fresh_path, latest_to_follow
from saves.verify import verify
from tests.game.driver import on_screen, press, text_of
from tests.saves.fights import skirmish
from tests.saves.playing import play, rewrite


def finished(options):
    with Session.start(options) as session:
        play(session, 5000)
    assert session.game.outcome
    return session


def test_five_linked_scenarios_play_through_and_the_last_stands_alone():
    options, worlds = choose_options("1"), []
    for _ in range(5):
        session = finished(options)
        worlds.append(session.game.stage.world)
        options = sequel_to(session.path)
        assert options == sequel_to(session.path)
        if len(worlds) < 5:
            session.path.unlink()
    assert len({world.story.plot for world in worlds}) == 5
    assert len({bytes(world.region.map.ground) for world in worlds}) == 1
    assert [world.options.legacy for world in worlds] == [b""] * 5
    assert verify(session.path).first_difference is None
    whole = session.path.read_bytes()
    session.path.write_bytes(RunFile(session.path).through(20))
    with Session.resume(session.path) as resumed:
        play(resumed, 5000)
    assert session.path.read_bytes() == whole


def test_a_damaged_legacy_is_named():
    path = finished(sequel_to(finished(choose_options("1")).path)).path

    def spoil(header):
        legacy = bytearray(base64.b64decode(header["options"]["legacy"]))
        legacy[len(legacy) // 2] ^= 1
        header["options"]["legacy"] = base64.b64encode(legacy).decode()

    rewrite(path, -1, spoil)
    assert "from the last scenario is damaged" in verify(path).reason
    with pytest.raises(BadRun, match="from the last scenario is damaged"):
        sequel_to(path)


def test_only_a_finished_scenario_can_be_followed():
    fight = keep_fight(skirmish(), 1, fresh_path("fight"))
    assert latest_to_follow() is None
    with pytest.raises(BadRun, match="single fight"):
        sequel_to(fight)
    path = finished(choose_options("1")).path
    assert latest_to_follow() == path
    with Session.resume(path) as session:
        session.undo()
    assert latest_to_follow() is None
    with pytest.raises(BadRun, match="not finished"):
        sequel_to(path)
    path.write_text(json.dumps(json.loads(path.read_text().splitlines()[0])) + "\n")
    with pytest.raises(BadRun, match="not finished"):
        sequel_to(path)


@on_screen
async def test_the_title_screen_offers_the_sequel(monkeypatch):
    opened = []
    monkeypatch.setattr("game.tui.title.TitleScreen._play", lambda _, start: opened.append(start()))
    finished(choose_options("1"))
    async with Brasshex().run_test() as pilot:
        assert "Sequel" in text_of(pilot.app)
        await press(pilot, "enter")
        await pilot.app.workers.wait_for_complete()
    with opened[0] as session:
        assert session.game.options.seed == "1 part 2"
