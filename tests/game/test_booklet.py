import re
from xml.etree import ElementTree

import pytest

from content.encounters import read_encounter
from content.store import library_for
from engine.generate.battlefields import lay_out
from engine.generate.drawings import hex_in
from engine.hexes.grid import grid_of
from engine.play import arrivals
from engine.play.game import new_game
from engine.play.gazetteer import gazetteer
from engine.rules.registry import SYSTEMS
from game.handouts.stat_blocks import escaped
from game.setup import choose_options


def hexes_of(plan):
    return [hex_in(plan, cell) for cell in grid_of(plan.columns, plan.rows).cells]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_encounter_is_the_site_that_play_gives(brasshex, tmp_path, system):
    options = choose_options("5", system, companions=2)
    library, folder = library_for(options), tmp_path / "book"
    assert (
        brasshex("booklet", "--seed", 5, "--system", system, "--companions", 2, "-o", folder)[0]
        == 0
    )
    book = gazetteer(library, options)
    for site in (book.sites[0], book.sites[2], book.finale, book.sites[-1]):
        stage = new_game(library, options)[0].stage
        stage.world.region.weather = next(w.id for w in library.weathers.values() if not w.template)
        if index := book.story.chapters.index(site.chapter):
            arrivals.enter(stage, index)
        encounter = read_encounter(folder / f"site-{site.number:02}.toml")
        plan, places = lay_out(library, encounter)
        assert hexes_of(plan) == hexes_of(stage.scene.map)
        assert (plan.light, plan.haze) == (stage.scene.map.light, stage.scene.map.haze)
        for side, team, cells in zip(("party", "foes"), encounter.sides, places, strict=True):
            kinds = [troop.creature for troop in team.troops for _ in range(troop.count)]
            played = sorted((actor.kind, actor.cell) for actor in stage.standing(side))
            assert sorted(zip(kinds, cells, strict=True)) == played


def test_a_booklet_holds_the_whole_seed_and_replaces_nothing(brasshex, tmp_path):
    assert brasshex("booklet", "--seed", "copper moon", "-o", tmp_path / "b")[0] == 0
    options = choose_options("copper moon")
    library, text = library_for(options), (tmp_path / "b/booklet.md").read_text()
    book = gazetteer(library, options)
    assert "$" not in text
    for person, want, secret in book.people:
        assert all(escaped(words) in text for words in (person.name, want, secret))
    links = re.findall(r"\]\((.+?)\)", text)
    assert sorted([*links, "booklet.md"]) == sorted(p.name for p in (tmp_path / "b").iterdir())
    region = " ".join(ElementTree.parse(tmp_path / "b/region.svg").getroot().itertext()).lower()
    assert all(town.name.lower() in region for town in book.region.towns)
    blocks = re.findall(r"^### (.+)", text.partition("## Stat blocks")[2], re.MULTILINE)
    names = [name.lower() for block in blocks for name in block.split(" · ")]
    for site in book.sites:
        ElementTree.parse(tmp_path / f"b/site-{site.number:02}.svg")
        assert site.chapter.kind == "road" or site.chapter.name.lower() in region
        for troop in site.encounter.sides[1].troops:
            assert names.count(library.creatures[troop.creature].name.lower()) == 1
    piles = [pile for site in book.sites for pile in site.scene.map.litter.values()]
    assert all(escaped(library.gear[item].name) in text for pile in piles for item in pile)

    (tmp_path / "b/booklet.md").unlink()
    assert "already" in brasshex("booklet", "--seed", 2, "-o", tmp_path / "b")[0]
    assert not (tmp_path / "b/booklet.md").exists()


def test_the_lab_opens_a_site_as_the_booklet_writes_it(brasshex, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("game.cli.lab.open_screen", lambda first: first())
    monkeypatch.setattr("game.cli.lab.open_lab", lambda document, _: opened.append(document))
    chosen = "--seed", 7, "--system", "uber", "--companions", 0, "--mode", "gritty"
    brasshex("booklet", *chosen, "-o", tmp_path / "b")
    assert brasshex("lab", tmp_path / "new.toml", *chosen, "--site", 3)[0] == 0
    library, written = library_for(choose_options("7", "uber")), tmp_path / "b/site-03.toml"
    ours, theirs = opened[0].encounter, read_encounter(written)
    assert (ours.sides, ours.templates) == (theirs.sides, theirs.templates)
    assert hexes_of(lay_out(library, ours).map) == hexes_of(lay_out(library, theirs).map)
    assert "name a new .toml" in brasshex("lab", written, *chosen, "--site", 3)[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lab --site 2", "needs the scenario's --seed"),
        ("lab --seed 1 --site 99", "--site goes from 1 to"),
        ("lab --seed 1 --hero ada", "go with --site"),
        ("booklet --seed 1 -o README.md", "not a folder"),
        ("booklet --seed 1 -o nowhere/at/all", "No such file"),
        ("booklet --seed 1 --companions 9 -o nowhere", "0 to 3 companions"),
        ("booklet --seed BX-AAAAA-AAAAA --mode story -o nowhere", "A share code sets"),
    ],
)
def test_bad_input_gets_a_short_message(brasshex, arguments, message):
    code, out = brasshex(*arguments.split())
    assert message in code
    assert not out
