from contextlib import nullcontext

import pytest

from engine.dice.hand import Call, DiceWanted, Hand
from engine.errors import IllegalCommand
from engine.rules.registry import SYSTEMS
from engine.world.commands import drive
from engine.world.events import Attacked
from game.setup import choose_options
from saves.runfile import RunFile
from saves.session import Session
from saves.verify import verify
from tests.saves.playing import middling, play, rewrite, to_a_blow

FUDGE = (-1, 0, 1)


def sides(number):
    return tuple(range(1, number + 1))


def at_a_blow(system="xaos", seed="3"):
    session = Session.start(choose_options(seed, system))
    to_a_blow(session)
    session.real_dice = True
    return session


@pytest.mark.parametrize(
    ("faces", "typed", "read"),
    [
        (FUDGE, "+ - 0 +", [1, -1, 0, 1]),
        (FUDGE, "+−0+", [1, -1, 0, 1]),
        (FUDGE, "-1, +1", [-1, 1]),
        (FUDGE, "-1", [-1]),
        (sides(6), "164", [1, 6, 4]),
        (sides(12), "12", [12]),
        (sides(10), "0", [10]),
        (sides(100), "00 07", [100, 7]),
    ],
)
def test_faces_are_read_as_players_write_them(faces, typed, read):
    assert Call("Test", faces, len(read)).read(typed) == read


@pytest.mark.parametrize("typed", ["7 1", "71", "0 1", "1", "1 2 3", "one two", "1.5 2", "² 1"])
def test_what_two_dice_cannot_show_is_refused(typed):
    with pytest.raises(IllegalCommand):
        Call("Test", sides(6), 2).read(typed)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_faces_decide_the_players_attack(system):
    async def lowest(call):
        return [call.faces[0]] * call.number

    def attack(thrower):
        events = drive(session.play(session.game.suggest(), thrower=thrower))
        session.undo()
        return next(e for e in events if isinstance(e, Attacked) and e.who.stance == "you")

    with at_a_blow(system) as session:
        assert attack(lowest).rolls[0].dice != attack(middling).rolls[0].dice
        assert attack(lowest).result in ("miss", "fumble")


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_is_asked_twice_and_the_run_verifies(system):
    asked, thrown = [], []

    async def contrary(prompt):
        asked.append(len(prompt.options) - 1)
        return asked[-1]

    async def thrower(call):
        thrown.append(await middling(call) if len(thrown) % 3 else [])
        return thrown[-1]

    with at_a_blow(system) as session:
        first = session.turns + 1
        while len(thrown) < 12 and not session.game.outcome:
            drive(session.play(session.game.suggest(), contrary, thrower))
    turns = list(RunFile(session.path))[first:]
    assert [faces for turn in turns for faces in turn.faces] == thrown
    assert [answer for turn in turns for answer in turn.answers] == asked
    assert verify(session.path).first_difference is None


@pytest.mark.parametrize("system", SYSTEMS)
def test_throws_left_to_the_game_fall_as_the_seed_has_them(system):
    async def idle(call):
        return []

    with at_a_blow(system) as session, Session.start(session.game.options) as usual:
        for _ in range(12):
            drive(session.play(session.game.suggest(), thrower=idle))
        to_a_blow(usual)
        play(usual, 12)
    assert session.hash == usual.hash


def test_an_impossible_face_changes_nothing():
    async def loaded(call):
        return [7] * call.number

    with at_a_blow() as session:
        before = session.game.snapshot(), session.path.read_bytes()
        with pytest.raises(IllegalCommand, match="cannot show"):
            drive(session.play(session.game.suggest(), thrower=loaded))
        assert (session.game.snapshot(), session.path.read_bytes()) == before


@pytest.mark.parametrize("change", [lambda f: [[7, 7, 7, 7]], lambda f: [*f, [1]], lambda f: []])
def test_altered_faces_are_named_and_the_run_remembers_its_dice(change):
    async def highest(call):
        return [call.faces[-1]] * call.number

    with at_a_blow() as session:
        drive(session.play(session.game.suggest(), thrower=highest))
    rewrite(session.path, session.turns, lambda line: line.update(faces=change(line["faces"])))
    assert verify(session.path).first_difference == session.turns
    with Session.resume(session.path) as resumed:
        assert resumed.real_dice


def test_only_the_players_own_rolls_are_asked_for():
    with at_a_blow() as session:
        stage = session.game.stage
    stage.hand = Hand([])
    for actor in stage.world.actors:
        with pytest.raises(DiceWanted) if actor is stage.leader else nullcontext():
            stage.dice_of(actor, "Test").throw(FUDGE)
