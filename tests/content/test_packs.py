import json
from collections import Counter
from typing import get_args

import pytest

from content.store import BadContent, load_library, pack_files, read_packs
from engine.effects.terms import Role
from engine.rules.registry import SYSTEMS

THUG = {"id": "thug", "name": "lout", "glyph": "t", "role": "brute", "threat": 1}


@pytest.fixture
def own_pack(home):
    def write(tables, encoding="utf-8"):
        file = home / "packs" / "xaos" / "mine.json"
        file.parent.mkdir(parents=True)
        text = tables if isinstance(tables, str) else json.dumps(tables)
        file.write_text(text, encoding=encoding)
        return [str(problem) for problem in read_packs("xaos", pack_files("xaos", home)).problems]

    return write


def test_the_shipped_content_is_all_there():
    library = load_library("xaos")
    from_books = Counter(
        kind for kind, shelf in library.kinds.items() for e in shelf.values() if e.source == "book"
    )
    assert from_books["scene-template"] == 28
    assert from_books["creature"] >= 12
    assert from_books["weapon"] >= 15
    assert from_books["armour"] == 10
    assert len({situation.objective for situation in library.situations.values()}) >= 8


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_has_heroes_and_foes_of_every_role(system):
    library = load_library(system)
    fielded = {
        name
        for faction in library.factions.values()
        for name in (*faction.members, *faction.lieutenants, *faction.villains.values())
    }
    assert len(library.heroes) >= 4
    assert len(fielded) >= 15
    assert {library.creatures[name].role for name in fielded} == set(get_args(Role))


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_trait_is_marked_full_and_does_nothing(system):
    library = load_library(system)
    marks = [*library.traits.values(), *library.conditions.values(), *library.templates.values()]
    assert [mark.id for mark in marks if mark.automation == "full" and not mark.effects] == []


def test_the_order_of_the_files_makes_no_difference(home):
    files = pack_files("xaos", home)
    turned = sorted(files, key=lambda file: (file.parent.name == "shared", file), reverse=True)
    assert read_packs("xaos", files).entries == read_packs("xaos", turned).entries


def test_an_entry_that_extends_another_gives_only_what_differs(own_pack):
    assert own_pack({"creature": {"1": {"id": "big-thug", "extends": "thug", "threat": 9}}}) == []
    big = load_library("xaos").creatures["big-thug"]
    assert (big.name, big.threat, big.attacks[0].id) == ("thug", 9, "club")


def test_the_users_pack_lies_over_the_shipped_one(own_pack):
    assert own_pack({"creature": {"1": THUG}}, encoding="utf-8-sig") == []
    assert load_library("xaos").creatures["thug"].name == "lout"


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ({"creature": {"1": THUG | {"traits": ["undeed"]}}}, "thug: traits[0]: There is no"),
        ({"creature": {"1": THUG | {"traits": ["undeed"]}}}, "Did you mean 'undead'?"),
        ({"creature": {"1": THUG | {"gear": {"raper": 1}}}}, "Did you mean 'rapier'?"),
        ({"creature": {"1": THUG | {"sped": 30}}}, "unknown field `sped`"),
        ({"creature": {"1": THUG | {"automation": "partial"}}}, "must say what is missing"),
        ({"creature": {"1": THUG, "2": THUG}}, "used twice"),
        ({"creature": {"1": {"id": "x", "extends": "thgu"}}}, "Did you mean 'thug'?"),
        ({"creatures": {"1": THUG}}, "Did you mean 'creature'?"),
        ({"creature": [THUG]}, "cannot be read as a TinyDB file"),
        ("[1, 2]", "cannot be read as a TinyDB file"),
        ("{oops", "line 1 column 2"),
    ],
)
def test_a_fault_is_named_with_its_file(own_pack, tables, reason):
    problems = own_pack(tables)
    assert "mine.json" in problems[0]
    assert reason in problems[0]
    with pytest.raises(BadContent):
        load_library("xaos")
