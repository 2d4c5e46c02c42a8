import pytest

from engine.errors import BrasshexError
from engine.rules.registry import SYSTEMS
from game.setup import choose_options
from saves import keeping
from saves.chronicle import Chronicle
from saves.examples import example_runs
from saves.runfile import RunFile
from saves.session import Session, game_at
from tests.saves.playing import play, rewrite, to_a_blow


def saved(seed="3", turns=3):
    with Session.start(choose_options(seed, hero="ada")) as session:
        play(session, turns)
    return session.path


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_ships_a_small_victory_whose_moments_match_its_scenes(system):
    """If this fails, run `make examples`."""
    run = RunFile(example_runs()[system])
    chronicle, game = Chronicle(run), game_at(run, len(run) - 1)
    assert (game.options.system, game.outcome, chronicle.damage) == (system, "won", "")
    scenes = [moment.event.title for moment in chronicle.moments if moment.kind == "scene"]
    assert scenes == [scene.site for scene in game.scenes()]
    assert [m.turn for m in chronicle.moments if m.kind == "ending"] == [len(run) - 1]
    assert 0 < chronicle.tally["party_hits"] <= chronicle.tally["party_attacks"]
    assert run.path.stat().st_size < 600_000


def test_what_was_undone_is_left_out_of_the_statistics():
    with Session.start(choose_options("3")) as session:
        to_a_blow(session)
        before = Chronicle(RunFile(session.path)).tally
        play(session, 1)
        assert Chronicle(RunFile(session.path)).tally["party_attacks"] > before["party_attacks"]
        session.undo()
    before["undos"] = 1
    assert Chronicle(RunFile(session.path)).tally == before


def test_a_damaged_run_is_read_as_far_as_it_is_whole():
    path = saved(turns=6)
    rewrite(path, 4, lambda line: line.update(events=3))
    chronicle = Chronicle(RunFile(path))
    assert chronicle.last == 3
    assert "Turn 4" in chronicle.damage


def test_a_card_names_the_hero_and_place_or_the_fault():
    path = saved()
    card, now = keeping.card_of(path), game_at(RunFile(path), 3).outlook()
    assert (card.name, card.hero, card.place) == (now.title, "Ada Quill", now.site)
    assert (card.outcome, card.turns) == (None, 3)
    path.write_text("junk")
    assert keeping.card_of(path).fault == "This is not a Brasshex run."


def test_a_run_that_is_open_is_neither_renamed_nor_deleted():
    with Session.start(choose_options("3")) as session:
        for change in (keeping.delete, lambda path: keeping.rename(path, "other")):
            with pytest.raises(BrasshexError, match="open in another"):
                change(session.path)
    assert list(session.path.parent.iterdir()) == [session.path]


def test_renaming_stays_in_the_folder_and_overwrites_nothing():
    first, second = keeping.rename(saved(), " Zoë's  best "), saved("4")
    assert keeping.card_of(first).name == "Zoë's best"
    for name in ("Zoë's best", "../out", "a/b", ".hidden", " ", "x" * 61, "a\x1b[2J"):
        with pytest.raises(BrasshexError):
            keeping.rename(second, name)
    assert set(first.parent.iterdir()) == {first, second}
