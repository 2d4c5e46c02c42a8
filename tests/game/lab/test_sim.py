import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from itertools import pairwise

import pytest
from msgspec.structs import replace

from content.encounters import write_encounter
from content.store import load_library
from engine.rules.registry import SYSTEMS
from game.lab.charts import bar, histogram, percent
from game.lab.requests import Overrides, read_request
from saves.verify import verify

QUICK = ("--map", "open", "--distance", 2, "--jobs", 1)
DUEL = ("2 thugs vs 2 thugs", *QUICK)
SIM = (sys.executable, "-m", "game.cli.main", "sim")


@pytest.fixture
def figures(brasshex):
    def run(*arguments):
        code, out = brasshex("sim", *arguments, "--json")
        assert code == 0
        found = json.loads(out)
        assert found.pop("seconds") > 0
        return found

    return run


def duel_file(path, line="thug vs thug", **changes):
    """The changes are to each side's only troop."""
    (encounter,) = read_request([line], Overrides(map="open", distance=2, seed="kept"))
    sides = [replace(one, troops=(replace(one.troops[0], **changes),)) for one in encounter.sides]
    write_encounter(replace(encounter, sides=tuple(sides)), path)
    return path


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_report_has_its_parts_and_fits_eighty_columns(brasshex, system, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    library = load_library(system)
    foe = max(library.kinds["creature"].values(), key=lambda creature: creature.threat)
    code, out = brasshex("sim", f"party vs 2 {foe.id}", "--system", system, "-n", 2, *QUICK)
    assert code == 0
    for part in ("seed 1", "Anyone dies", "careless", "Why", "Risk and damage", "Rounds"):
        assert part in out
    assert max(map(len, out.splitlines())) <= 80
    assert not {"\x1b", "…"} & set(out)


def test_the_seed_decides_the_figures_and_a_comparison_does_not_count_in_them(figures):
    found = figures(*DUEL, "-n", 10)
    assert found["wins"] + found["losses"] + found["draws"] == found["fights"] == 10
    assert found["interval"][0] <= found["win_rate"] <= found["interval"][1]
    assert found["death_rate"] <= found["drop_rate"]
    assert min(found["mean_rounds"], found["actor_turns"], found["attacks"]) > 0
    compared = figures(*DUEL, "-n", 10, "--compare", "--jobs", 2)
    assert len(compared.pop("comparison")) == 3
    assert compared == found
    assert figures(*DUEL, "-n", 10, "--seed", 2)["combatants"] != found["combatants"]


def test_danger_never_falls_as_foes_are_added(figures, tmp_path):
    sweep = ("--sweep", "thug=1,2,5,20", "--csv", tmp_path / "sweep.csv")
    values = figures(*DUEL, "-n", 8, *sweep)["values"]
    assert all(more["interval"][0] <= fewer["interval"][1] for fewer, more in pairwise(values))
    assert values[-1]["wins"] < values[0]["wins"]
    rows = rows_of(tmp_path / "sweep.csv")
    assert [(int(r["thug"]), int(r["wins"])) for r in rows] == [
        (v["value"], v["wins"]) for v in values
    ]


def test_sides_that_cannot_hurt_each_other_draw(brasshex, figures, tmp_path):
    file = duel_file(tmp_path / "a.toml", stats={"armour": 90, "courage": 1})
    assert figures(file, "-n", 2)["draws"] == 2
    out = brasshex("sim", file, "-n", 2, "--no-compare")[1]
    assert "STALEMATE  0 wins, 0 losses, 2 draws" in out
    assert "100% of fights are draws" in out


@pytest.mark.parametrize("name", ["[red]Zoë[/]", "=1+1"])
def test_a_name_stays_text(brasshex, tmp_path, name):
    file, sheet = duel_file(tmp_path / "a.toml", name=name), tmp_path / "fights.csv"
    assert f"{name} against {name}" in brasshex("sim", file, "-n", 3, "--csv", sheet)[1]
    rows = rows_of(sheet)
    assert [row["fight"] for row in rows] == ["1", "2", "3"]
    assert any(name in title for title in rows[0])
    assert not any(title.startswith("=") for title in rows[0])


def test_a_spreadsheet_is_replaced_only_on_request(brasshex, tmp_path):
    sheet = tmp_path / "fights.csv"
    sheet.write_text("mine")
    assert "exists already" in brasshex("sim", *DUEL, "--csv", sheet)[0]
    assert sheet.read_text() == "mine"
    assert brasshex("sim", *DUEL, "-n", 1, "--csv", sheet, "--force")[0] == 0
    assert (len(rows_of(sheet)), list(tmp_path.glob(".*"))) == (1, [])


def test_options_override_a_file_and_files_can_follow_one_another(brasshex, figures, tmp_path):
    file, other = duel_file(tmp_path / "a.toml"), duel_file(tmp_path / "b.toml", "wolf vs thug")
    assert figures(file, "-n", 1)["seed"] == "kept"
    assert figures(file, "-n", 4, "--seed", 1) == figures("thug vs thug", *QUICK, "-n", 4)
    assert figures(file, file, "-n", 4) == figures(file, "--repeat", 2, "-n", 4)
    assert "a.toml: This is for xaos" in brasshex("sim", file, "--system", "uber")[0]
    assert "b.toml: Its first side is not" in brasshex("sim", file, other)[0]


def test_kept_fights_can_be_replayed_and_overwrite_nothing(brasshex, tmp_path):
    folder = tmp_path / "my fights"
    folder.mkdir()
    (folder / "best-stage-1.brasshex").write_text("mine")
    line = "ada, bram vs thug then wolf"
    out = brasshex("sim", line, *QUICK, "-n", 4, "--no-compare", "--keep", folder)[1]
    files = [shlex.split(one)[-1] for one in out.splitlines() if "brasshex replay" in one]
    assert (folder / "best-stage-1.brasshex").read_text() == "mine"
    assert len(files) == len(list(folder.iterdir())) - 1 >= 3
    assert verify(folder / "best-stage-2.brasshex").first_difference is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lost.toml"], "lost.toml"),
        (["ambush"], "neither a file nor a fight"),
        (["fights/lost"], "fights/lost"),
        ([*DUEL, "-n", 0], "-n goes from 1"),
        ([*DUEL, "--jobs", 0], "--jobs goes from 1"),
        ([*DUEL, "--courage", "nan"], "--courage goes from 0 to 1"),
        ([*DUEL, "--map", "sewer"], "Did you mean 'sewers'?"),
        ([*DUEL, "--tactics", "full,chrage"], "Did you mean 'charge'?"),
        ([*DUEL, "--template", "dark,fogy"], "Did you mean 'foggy'?"),
        ([*DUEL, "--sweep", "thgu=1..3"], "Did you mean 'thug'?"),
        ([*DUEL, "--sweep", "thug.strenght=1..3"], "Did you mean 'strength'?"),
        ([*DUEL, "--sweep", "thug.strength=big"], "--sweep: "),
        ([*DUEL, "--sweep", "thug=1..400"], "at most 100 values"),
        ([*DUEL, "--sweep", "thug=0..2"], "Start from 1"),
        ([*DUEL, "--csv", "no/such/folder.csv"], "no such folder"),
        (["300 thugs vs 300 thugs"], "at most 500"),
    ],
)
def test_bad_input_is_refused_before_any_fight(brasshex, arguments, message):
    code, out = brasshex("sim", *arguments)
    assert message in code
    assert not out


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
def test_ctrl_c_reports_the_fights_so_far_and_leaves_no_process(figures, tmp_path):
    sheet = tmp_path / "fights.csv"
    command = map(str, [*SIM, *DUEL, "--jobs", 3, "-n", 10**7, "--json", "--csv", sheet])
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(list(command), start_new_session=True, **pipes) as sim:
        while sim.poll() is None and not any(f.stat().st_size for f in tmp_path.glob(".*draft")):
            time.sleep(0.02)
        os.killpg(sim.pid, signal.SIGINT)
        out, err = sim.communicate()
    found = json.loads(out)
    assert (sim.returncode, err, found["interrupted"]) == (130, b"", True)
    with pytest.raises(ProcessLookupError):
        os.killpg(sim.pid, 0)
    rows = rows_of(sheet)
    assert [int(row["fight"]) for row in rows] == list(range(1, found["fights"] + 1))
    assert sum(row["verdict"] == "win" for row in rows) == found["wins"]


def test_a_pipe_that_takes_only_ascii_gets_charts_too():
    command = list(map(str, [*SIM, *DUEL, "-n", 3, "--no-compare"]))
    out = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert b"###" in out
    assert b"?" not in out


def test_charts_never_hide_a_small_chance():
    assert [percent(n) for n in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [bar(n, 4).plain for n in (0, 0.001, 0.5, 1)] == ["····", "▏···", "██··", "████"]
    drawn = [line.plain for line in histogram({2: 500, 4: 1}, 80, height=2)]
    assert drawn == ["███", "███     ▁▁▁", " 2   3   4"]
    assert max(len(line) for line in histogram({1: 1, 800: 1}, 80)) <= 80


def test_a_saved_party_fights_by_its_name_and_its_own_heroes_can_be_swept(
    brasshex, figures, tmp_path
):
    brasshex("party", "new", "-o", tmp_path / "ours.toml")
    assert brasshex("party", "add", tmp_path / "ours.toml", "--name", "salt-and-iron")[0] == 0
    line = ("Salt and Iron vs thug", *QUICK, "-n", 1)
    hero = figures(*line)["combatants"][0]["name"]
    assert len(figures(*line, "--sweep", f"{hero}.weapon=rifle,club")["values"]) == 2
    assert "Try --system xaos" in brasshex("sim", "salt-and-iron vs troll", "--system", "uber")[0]


def test_a_sweeps_title_gives_the_numbers_that_were_fought(brasshex):
    told = brasshex("sim", "thug vs 6 thugs", *QUICK, "-n", 1, "--sweep", "thug=1..2")[1]
    assert "a thug against 1 to 2 thugs" in told
