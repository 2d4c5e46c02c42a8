import io

import pytest

from engine.rules.registry import SYSTEMS
from engine.world.events import Told
from game import choices, journeys
from game.plain.adventure import PlainGame
from game.setup import choose_options
from game.wording import with_article
from saves.session import Session
from saves.verify import verify
from tests.game.driver import session_when
from tests.game.moments import can_talk, in_a_town, on_the_road


@pytest.fixture
def typed(monkeypatch, capsys):
    def run(session, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        PlainGame(session).run()
        return capsys.readouterr().out

    return run


def test_go_lists_the_places_and_travels_to_one(typed):
    with session_when(on_the_road) as session:
        now = session.game.outlook()
        place = now.stakes.destinations[1]
        said = typed(session, "look", "look 2", "attack", "go 99", "go on", "quest")
        assert f"go 2: {place.name} ({place.time} {place.bearing}" in said
        for words in ("Beside you:", "is for sites", "not a number", "not on your way", "ticks"):
            assert words in said
        assert session.game.outlook() == now
        typed(session, "go 2")
        distance, at = now.chart.grid.distance, session.game.stage.world.region.at
        assert at != now.you.cell
        assert distance(at, place.cell) <= distance(now.you.cell, place.cell) + 1


def test_talk_lists_the_ways_and_numbers_answer(typed):
    with session_when(can_talk) as session:
        turns = session.turns
        said = typed(session, "talk", "1", "e", "look 1", "1")
        for words in ("talk 1: Talk (", "Patience: ", "Answer first", "%; risks ", " Fight"):
            assert words in said
        assert session.turns == turns + 2


def test_a_town_gives_the_reason_for_a_barred_answer(typed):
    with session_when(in_a_town) as session:
        listed, turns = choices.answers(session.game), session.turns
        number, barred = next((n, one) for n, one in enumerate(listed, 1) if one.barred)
        said = typed(session, str(number), str(len(listed)))
        assert f"\n{barred.barred}.\n" in said
        assert session.turns == turns + 1
        assert not session.game.outlook().dilemma


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_whole_scenario_can_be_typed(system, monkeypatch):
    with Session.start(choose_options("5", system=system)) as session:
        game = session.game

        def next_line(prompt):
            now, command = game.outlook(), game.suggest()
            if now.dilemma:
                return str(1 + [offer.key for offer in game.offers()].index(command.action))
            if now.phase == "region":
                return f"go {len(now.stakes.leads)}"
            plain._things = [command.cell]
            return f"do {command.action} 1"

        monkeypatch.setattr("builtins.input", next_line)
        (plain := PlainGame(session)).run()
        assert game.outcome
    assert verify(session.path).first_difference is None


def test_travel_stops_for_news_and_not_for_remarks_or_fair_weather():
    with session_when(on_the_road) as session:
        now = session.game.outlook()

    def stops(event, *, is_foul=False):
        return journeys.is_interrupted(
            now._replace(stakes=now.stakes._replace(is_foul=is_foul)), [event]
        )

    assert stops(Told("New lead: the Gasworks.", "good"))
    assert stops(Told("The line is blocked.", "bad", "story"))
    assert stops(Told("Fog.", "weather"), is_foul=True)
    assert not stops(Told("Sun.", "weather"))
    assert not stops(Told("Ada: “Onward.”", "speech", "speech"))
    assert not stops(Told("The hanging: 1 of 9.", "bad"))


@pytest.mark.parametrize(
    "words", ["a one-eyed thug", "an oily rat", "a uniformed guard", "an unarmed ork", "an heir"]
)
def test_the_article_follows_the_sound(words):
    assert with_article(words.split(" ", 1)[1]) == words
