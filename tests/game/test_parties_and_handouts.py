import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from content.encounters import encounter_text, party_named, read_encounter
from content.encounters.parties import starter
from content.encounters.reading import parse_encounter
from content.store import load_library
from engine.entries.encounters import Troop
from engine.generate.marks import key_of
from engine.rules.registry import SYSTEMS
from engine.simulate.adjustments import adjusted
from engine.simulate.trials import prepare
from game.handouts.markdown import handout, stat_blocks
from game.handouts.terrain_notes import notes

MANUAL = (Path(__file__).parents[2] / "docs" / "encounters.md").read_text(encoding="utf-8")
SHORTEST, CELLAR = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="file.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_starter_party_is_saved_fights_as_heroes_and_travels_whole(brasshex, saved, system):
    library = load_library(system)
    file = saved(brasshex("party", "new", "--system", system)[1])
    assert brasshex("party", "add", file, "--name", "Tuesday Group")[0] == 0
    foes = f'[[foes]]\ncreature = "{library.setting.allies[0]}"\n'
    heading = f'system = "{system}"\nmap = "open"\ndistance = 2\nparty = "tuesday-group"\n'
    encounter = read_encounter(saved(heading + foes))
    troops = party_named(library, system, "TUESDAY GROUP")
    assert encounter.sides[0].troops == troops
    trials = prepare(library, encounter)
    assert [one.name for one in trials.roster[:2]] == [troop.name for troop in troops]
    assert {one.kind for one in trials.roster[:2]} <= adjusted(library, encounter).heroes.keys()
    assert trials.fight(0).actor_turns > 0
    assert troops[1].name in brasshex("party", "show", "tuesday-group")[1]

    text = encounter_text(encounter)
    assert brasshex("party", "remove", "tuesday-group")[0] == 0
    assert json.loads(brasshex("party", "list", "--json")[1]) == []
    assert parse_encounter(text) == encounter


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("agility = 3, ", "", "party 1 (Mags Threlfall): Name a `creature`, or give a character"),
        ("revolver-bullets = 24, ", "", "Say how many revolver-bullets go with the revolver"),
        ("pistols = 3", "pistol = 3", "Did you mean 'pistols'?"),
        ('"my-party"  #', '"Giant Rat"  #', "already means something in a fight"),
        ('"my-party"  #', '"../../away"  #', "A party's name starts with a letter"),
    ],
)
def test_a_faulty_party_is_not_saved(brasshex, saved, home, old, new, message):
    assert message in brasshex("party", "add", saved(starter("xaos").replace(old, new)))[0]
    assert not home.exists()


def test_a_saved_party_is_never_lost_unasked(brasshex, saved, home):
    file = saved(starter("xaos"))
    brasshex("party", "add", file)
    saved(starter("xaos").replace("Odo", "Udo"))
    assert "--force" in brasshex("party", "add", file)[0]
    assert brasshex("party", "show", "my-party", "--toml")[1] == starter("xaos")
    assert "Udo" in brasshex("party", "add", file, "--force")[1]
    assert "Did you mean 'my-party'" in brasshex("party", "show", "my-prty")[0]
    assert "is for xaos" in brasshex("party", "show", "my-party", "--system", "uber")[0]
    brasshex("party", "remove", "my-party")
    assert "Udo" in next((home / "parties" / "xaos").iterdir()).read_text(encoding="utf-8")


def test_the_manual_lists_every_usual_mark():
    marks = key_of(load_library("xaos"), parse_encounter(SHORTEST).map)
    assert [mark for mark in marks if f"`{mark}`" not in MANUAL.replace("\\|", "|")] == []


def test_a_handout_has_what_the_table_needs():
    text = handout(load_library("xaos"), parse_encounter(CELLAR), odds=["They win 81%."])
    for wanted in (
        "- **Dim:** Away from lamps",
        "- They win 81%.",
        "| `k` | Knuckles | brute, in command | runs early (0.3) | (8, 2) |",
        "Arrives as round 2 ends: (10, 1) (10, 2)",
        "  2  # . A . . + . ^ k ~ g #",
        "**Dart trap (hidden).** On entering: agility check",
        "Strength +3",
        "- **Club** +1: damage 2",
    ):
        assert wanted in text


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_creature_and_terrain_can_be_put_on_paper(system):
    library = load_library(system)
    text = stat_blocks(library, system, [Troop(creature=name) for name in library.creatures])
    assert text.count("### ") == len(library.creatures)
    assert all(notes(library, kind) for kind in library.terrain.values() if kind.is_hazard)


@pytest.mark.parametrize("command", ["handout", "map"])
def test_without_secrets_nothing_tells_of_them(brasshex, saved, command):
    innocent = CELLAR.replace("^", ".").replace("?", "#").replace("giant-rat", "wolf")
    files = saved(CELLAR), saved(innocent.replace("Knuckles", "Nobody"), "innocent.toml")
    plain = [brasshex(command, file, "--no-secrets") for file in files]
    assert plain[0] == plain[1]
    assert "Ada Quill" in plain[0][1]
    told = brasshex(command, files[0], "--secrets")[1]
    assert all(secret in told for secret in ("Knuckles", "2 giant rats", "Dart trap"))


def test_names_stay_text(brasshex, saved):
    name = "[red]Zoë[/] <b>|*&amp;"
    file = saved(CELLAR.replace("Knuckles", name).replace("The cellar", name))
    picture = ElementTree.fromstring(brasshex("map", file, "--secrets")[1])
    assert sum(element.text == name for element in picture.iter()) == 3
    assert r"| \[red\]Zoë\[/\] \<b\>\|\*\&amp; |" in brasshex("handout", file)[1]


def test_an_export_replaces_a_file_only_when_told_to(brasshex, saved):
    file, taken = saved(SHORTEST), saved("mine", "map.svg")
    assert "--force" in brasshex("map", file, "-o", taken)[0]
    assert "must end in .svg" in brasshex("map", file, "-o", file, "--force")[0]
    assert (taken.read_text(), file.read_text()) == ("mine", SHORTEST)
    assert brasshex("map", file, "-o", taken, "--force")[0] == 0
    assert taken.read_text(encoding="utf-8").startswith("<svg")


def test_a_handout_says_each_thing_once_and_in_plain_words():
    foes = '[[foes]]\ncreature = "ghast"\nname = "Grist"\n[[foes]]\ncreature = "ghast"\n'
    text = handout(load_library("xaos"), parse_encounter(f'party = "party"\n{foes}'))
    assert "### Grist · Ghast" in text and text.count("**Undead**") == 1
    assert "critical hits" in text and "Envenomed" in text
    for rough in ("its nature", "Revitalizer (", " -1", "**Envenomed:**"):
        assert rough not in text


def test_a_saved_party_brings_its_own_system(brasshex, saved):
    fight = "sim", "the Tue vs troll", "-n", 1, "--jobs", 1, "--map", "open", "--no-compare"
    brasshex("party", "add", saved(starter("uber")), "--name", "tue")
    assert "uber · " in brasshex(*fight)[1]
    brasshex("party", "add", saved(starter("aetherium")), "--name", "tue")
    assert "Give a --system" in brasshex(*fight)[0]
