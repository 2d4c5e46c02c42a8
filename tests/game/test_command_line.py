import json
import os
import subprocess
import sys

import pytest

from engine.dice.seeds import read_seed
from engine.world.commands import Command
from engine.world.events import Passage
from game.setup import another_like
from saves.runfile import RunFile, read_header


def test_an_automatic_run_verifies_in_a_fresh_process_with_other_hashes(brasshex, tmp_path):
    code, out = brasshex("play", "--auto", "--json", "--seed", 2, "--save", tmp_path / "run")
    played = json.loads(out)
    assert code == 0
    assert played["outcome"] in ("won", "lost")
    assert {"situation", "objective", "templates", "resolved_by"} <= played["scenes"][0].keys()
    command = [sys.executable, "-m", "game.cli.main", "replay", "--verify", "--json"]
    other = {**os.environ, "PYTHONHASHSEED": "4321"}
    checked = json.loads(subprocess.check_output([*command, tmp_path / "run"], env=other))
    assert (checked["ok"], checked["first_difference"]) == (True, None)
    assert (checked["turns"], checked["state_hash"]) == (played["turns"], played["state_hash"])


def test_plain_mode_is_saved_and_resumes(brasshex):
    code, out = brasshex("play", "--plain", "--seed", 5, "--hero", "ADA", typed="go\nlook\nquit\n")
    assert code == 0
    assert "Your goal:" in out
    assert "Beside you:" in out
    code, out = brasshex("resume", "--auto", "--json")
    assert json.loads(out)["hero"] == "ada-quill"
    assert "no unfinished run" in brasshex("resume", "--plain")[0]


def test_plain_mode_prints_only_what_is_new_and_explains_mistakes(brasshex):
    typed = "\n\nexplor\ndo 999\nattack 3\ngo ²\nsheet\ninventory\nactions\n"
    _, out = brasshex("play", "--plain", "--seed", 5, typed=typed)
    assert sum(line.startswith("[") for line in out.splitlines()) == 1
    assert "Did you mean 'explore'?" in out
    assert "'999' is not a number from 1 to" in out
    assert "Combat Actions" in out


def test_a_scenario_that_ends_in_plain_mode_prints_its_last_page_and_summary(brasshex, tmp_path):
    for seed in range(1, 30):
        brasshex("play", "--auto", "--seed", seed, "--save", tmp_path / str(seed))
        run = RunFile(tmp_path / str(seed))
        last = run.turn(len(run) - 1)
        if last.command == Command(last.command.action) and not last.answers:
            break
    run.path.write_bytes(run.through(last.turn - 1))
    _, out = brasshex("resume", "--plain", run.path, typed=f"do {last.command.action}\n")
    assert [event for event in last.events if isinstance(event, Passage)][-1].text[:30] in out
    assert out.splitlines()[-1].startswith("Share   BX-")


def test_the_director_and_tactics_are_named_in_any_case_and_kept(brasshex, tmp_path):
    terms = ["--director", "The FIREBRAND", "--tactics", "Charge"]
    brasshex("play", "--plain", "--save", tmp_path / "run", *terms)
    options = read_header(tmp_path / "run").options
    for one in (options, another_like(options)):
        assert (one.director, one.tactics) == ("firebrand", "charge")


def test_a_sequel_is_played_from_a_finished_run_and_has_no_code(brasshex, tmp_path):
    first, second, third = (tmp_path / name for name in ("first", "second", "third"))
    brasshex("play", "--auto", "--seed", 2, "--system", "uber", "--save", first)
    code, out = brasshex("play", "--after", first, "--auto", "--json", "--save", second)
    played = json.loads(out)
    assert (code, played["seed"], played["scenario"], played["code"]) == (0, "2 part 2", 2, None)
    assert "BX-" not in brasshex("summary", second)[1]
    _, out = brasshex("play", "--after", second, "--plain", "--director", "OFF", "--save", third)
    assert "Some weeks have passed" in out
    options = read_header(third).options
    assert (options.seed, options.system, options.director) == ("2 part 3", "uber", "off")
    assert "not finished" in brasshex("play", "--after", third, "--auto")[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "--auto", "--seed", " "], "seed is empty"),
        (["play", "--auto", "--seed", "x" * 201], "at most 200"),
        (["play", "--auto", "--seed", "a\x1b[2J"], "cannot be printed"),
        (["play", "--auto", "--hero", "ada quil"], "Did you mean 'ada-quill'?"),
        (["play", "--auto", "--system", "chaos"], "Did you mean 'xaos'?"),
        (["play", "--auto", "--mode", "grity"], "Did you mean 'gritty'?"),
        (["play", "--auto", "--director", "Firebrnd"], "Did you mean 'firebrand'?"),
        (["play", "--auto", "--tactics", "charg"], "Did you mean 'charge'?"),
        (["play", "--auto", "--seed", "BX-AAAAA-AAAAA", "--tactics", "full"], "out --tactics"),
        (["play", "--auto", "--after", "x", "--seed", "1", "--hero", "ada"], "out --seed, --hero"),
        (["play", "--auto", "--after", "x", "--system", "xaos"], "out --system"),
        (["play", "--auto", "--after", "x", "--daily"], "out --daily"),
        (["play", "--auto", "--after", "README.md"], "This is not a Brasshex run"),
        (["play", "--auto", "--companions", "4"], "0 to 3"),
        (["play"], "needs a terminal"),
        (["resume", "--auto", "nowhere.brasshex"], "nowhere.brasshex: No such file"),
        (["replay", "--verify", "README.md"], "README.md: This is not a Brasshex run"),
        (["content", "show", "giant rta"], "Did you mean 'giant-rat'?"),
        (["content", "list", "--kind", "wepon"], "Did you mean 'weapon'?"),
    ],
)
def test_bad_input_gets_a_short_message_and_writes_nothing(brasshex, home, arguments, message):
    code, out = brasshex(*arguments)
    assert message in code
    assert not out
    assert not home.exists()


def test_seeds_ignore_case_spacing_and_how_accents_were_typed():
    assert read_seed("  Zoe\u0308   RIDES ") == read_seed("zoë rides")


def test_content_is_listed_shown_and_checked(brasshex):
    weapons = json.loads(brasshex("content", "list", "--kind", "weapon", "--json")[1])
    assert {"id", "name", "kind", "source", "automation"} == weapons[0].keys()
    assert {weapon["kind"] for weapon in weapons} == {"weapon"}
    assert json.loads(brasshex("content", "show", "Giant Rat", "--json")[1])["id"] == "giant-rat"
    assert "damage: 2" in brasshex("content", "show", "revolver")[1]
    assert brasshex("content", "check")[0] == 0
