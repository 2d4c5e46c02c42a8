import json
import tomllib

import pytest

from content.ratings import write_ratings
from content.store import _load, load_library
from engine.rules.registry import SYSTEMS

SMALL = ("--party", "3 thugs", "--map", "open", "--distance", 2, "--seed", 4, "--jobs", 1)


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr("game.cli.fitting.WORK", 200)
    monkeypatch.setattr("engine.simulate.fitting._LEAST_CHECK", 16)
    monkeypatch.setattr("engine.simulate.ratings.LEAST_BATTLES", 10)
    monkeypatch.setattr("engine.simulate.ratings.BATTLES_EACH", 1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_sim_gives_the_figures_that_encounter_reported(brasshex, tmp_path, system):
    party, file = load_library(system).setting.tough, tmp_path / "made.toml"
    asked = ("--system", system, "--party", f"2 {party}", "--difficulty", "deadly")
    code, out = brasshex("encounter", *SMALL[2:], *asked, "--json")
    made = json.loads(out)
    assert (code == 0) == made["met"]
    assert made["sides"][0]["size"] == 2 and made["sides"][1]["troops"]
    file.write_text(made["toml"], encoding="utf-8")
    again = json.loads(brasshex("sim", file, "-n", made["fights"], "-j", 1, "--json")[1])
    assert (again["win_rate"], again["actor_turns"]) == (made["win_rate"], made["actor_turns"])


def test_what_is_printed_is_the_file_with_a_summary_as_comments(brasshex, tmp_path):
    file, easy = tmp_path / "made.toml", ("--difficulty", "Easy", "--pool", "bystander")
    code, out = brasshex("encounter", *SMALL, *easy)
    assert code == 0 and "fights the party won" in out
    assert "drawing" in tomllib.loads(out)["map"]
    assert brasshex("encounter", *SMALL, *easy, "-o", file)[0] == 0
    assert out.endswith(file.read_text(encoding="utf-8"))
    assert "--force" in brasshex("encounter", *SMALL, *easy, "-o", file)[0]


def test_a_band_that_cannot_be_met_is_refused_and_nothing_is_saved(brasshex, tmp_path):
    file, hopeless = tmp_path / "made.toml", ("--party", "bystander", "--pool", "revenant")
    code, out = brasshex("encounter", *SMALL[2:], *hopeless, "--difficulty", "hard", "-o", file)
    assert "No hard encounter" in code and "too hard" in code and "weaker foes in --pool" in code
    assert "revenant" in out and not file.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--difficulty", "hrad"), "Did you mean 'hard'?"),
        (("--shape", "bos"), "Did you mean 'boss'?"),
        (("--theme", "undaed"), "Did you mean 'undead'?"),
        (("--theme", "undead", "--pool", "thug"), "not both"),
        (("--pool", "3 thugs"), "--pool: Give only the names"),
        (("--party", "ada vs thug"), "Give only one side"),
        (("--distance", 400, "--map", "manor"), "can be at most"),
        (("--effort", 0), "--effort goes from 1"),
        (("-o", "made.txt"), "must end in .toml"),
    ],
)
def test_bad_input_is_explained(brasshex, arguments, message):
    assert message in brasshex("encounter", *arguments)[0]


PACK = """{"creature": {
  "1": {"text": "Its \\"threat\\": 9 is a boast.", "id": "big", "extends": "thug",  "threat" : %s},
  "2": {"id": "twin"%s, "extends": "thug"}\r
}}"""


@pytest.fixture
def pack(home):
    file = home / "packs" / "xaos" / "mine.json"
    file.parent.mkdir(parents=True)
    file.write_bytes((PACK % (9, "")).encode())
    return file


def test_only_the_ratings_in_a_pack_are_rewritten(home, pack):
    assert write_ratings("xaos", {"big": 1.25, "twin": 2.0}, home) == [pack]
    assert pack.read_bytes().decode() == PACK % (1.25, ', "threat": 2.0')
    assert write_ratings("xaos", {"big": 1.25}, home) == []


def test_a_homebrew_creature_is_rated_against_the_rest(brasshex, pack):
    before = pack.read_bytes()
    code, out = brasshex("content", "rate", "big", "-j", 1)
    assert code == 0 and "--write saves" in out and pack.read_bytes() == before
    (found,) = json.loads(brasshex("content", "rate", "big", "-j", 2, "--write", "--json")[1])
    (rating,) = found["ratings"]
    assert (rating["id"], rating["was"], found["files"]) == ("big", 9, [str(pack)])
    assert str(rating["threat"]) in out.split() and rating["threat"] < 9
    _load.cache_clear()
    assert load_library("xaos").creatures["big"].threat == rating["threat"]
