import asyncio
from contextlib import suppress

import pytest
from msgspec.structs import replace

from content.encounters import read_encounter
from content.encounters.parties import starter
from content.encounters.reading import parse_encounter
from engine.errors import BrasshexError
from engine.generate.creatures import creature_of
from engine.generate.marks import Hex
from engine.rules.registry import SYSTEMS
from game.lab.runner import Runner
from game.workbench import rerolls, scenery
from game.workbench.backroom import Desk
from game.workbench.bench import Bench
from game.workbench.creature_form import Editor
from game.workbench.documents import Document
from game.workbench.layout import Layout
from game.workbench.scene_forms import set_templates
from game.workbench.tools import Brush, Hand
from tests.game.workbench.room import CELLAR


def fresh(system="xaos"):
    return Bench(Document.begin(system=system, seed="4").encounter)


def setting(editor, name):
    return next(one for one in editor.settings() if one.name == name)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_number_of_a_character_and_a_foe_can_be_changed_and_saved(system, tmp_path):
    foe = fresh(system).encounter.sides[1].troops[-1].creature
    bench = Bench(parse_encounter(f'map = "open"\n{starter(system)}\n[[foes]]\ncreature = "{foe}"'))
    for side in (0, 1):
        cell = bench.layout.of_side(side)[0].cell
        editor, changed = Editor(bench, cell), 0
        names = [one.name for one in editor.settings() if one.nudge]
        for name in names[names.index("Role") :: 3]:
            shown = setting(editor, name).shown
            with suppress(BrasshexError):
                setting(editor, name).nudge(1)
                changed += 1
                assert setting(editor, name).shown != shown, name
        assert changed > 5
    Document(bench.encounter).save(bench.encounter, tmp_path / "a.toml", replace=False)
    saved = read_encounter(tmp_path / "a.toml")
    for ours, theirs in zip(bench.encounter.sides, saved.sides, strict=True):
        assert ours.troops == theirs.troops


def test_one_of_a_troop_is_edited_alone_unless_all_are_asked_for():
    bench = Bench(parse_encounter(CELLAR))
    editor, before = Editor(bench, bench.layout.of_side(1)[0].cell), bench.encounter
    setting(editor, "Strength").nudge(1)
    assert [troop.count for troop in bench.encounter.sides[1].troops] == [1, 1]
    bench.undo()
    setting(editor, "Changes apply to").nudge(1)
    setting(editor, "Club damage").nudge(1)
    [thugs] = bench.encounter.sides[1].troops
    usual = bench.library.creatures["thug"].attacks[0].damage
    assert (thugs.count, creature_of(bench.library, thugs).attacks[0].damage) == (2, usual + 1)
    setting(editor, "Club damage").nudge(-1)
    assert bench.encounter == before
    with pytest.raises(BrasshexError, match="from 0 to 500"):
        setting(editor, "Arrives").nudge(-1)


def test_a_rank_does_not_make_a_stat_jump():
    bench = Bench(parse_encounter(CELLAR.replace('mark = "t"', 'mark = "t"\ntemplates = "mighty"')))
    editor = Editor(bench, bench.layout.of_side(1)[0].cell)
    for name in ("Strength", "Agility", "Armour"):
        before = int(setting(editor, name).shown)
        setting(editor, name).nudge(1)
        assert int(setting(editor, name).shown) == before + 1


def parts_of(layout):
    def cast(side):
        return [piece.troop.creature for piece in layout.of_side(side)]

    plan = layout.field.map
    return {
        "map": (plan.ground, plan.features),
        "party": cast(0),
        "foes": cast(1),
        "places": {piece.cell for piece in layout.of_side(0)},
    }


@pytest.mark.parametrize(
    ("reroll", "changed"),
    [
        (lambda layout: rerolls.new_map(layout, "9", same_kind=True), {"map", "places"}),
        (lambda layout: rerolls.new_foes(layout, "9"), {"foes"}),
        (lambda layout: rerolls.new_places(layout, "9"), {"places"}),
        (lambda layout: rerolls.new_creature(layout, "9", layout.of_side(0)[0]), {"party"}),
    ],
)
def test_a_reroll_keeps_the_rest(reroll, changed):
    layout = fresh().layout
    old, new = parts_of(layout), parts_of(Layout(layout.library, reroll(layout)))
    assert {part for part in old if old[part] != new[part]} == changed


def test_secrets_are_painted_and_peeled_off_one_thing_at_a_time():
    bench = Bench(parse_encounter(CELLAR))
    hand = Hand(bench)
    hand.step("3")
    hand.hold(Brush(Hex((), "secret-door")))
    hand.use()
    assert bench.layout.field.map.hidden == {hand.cursor: "secret-door"}
    hand.remove()
    assert not bench.layout.field.map.hidden and not bench.layout.is_free(hand.cursor)
    hand.remove()
    assert bench.layout.is_free(hand.cursor)


@pytest.mark.parametrize(("answer", "burns"), [("sweep", False), ("keep", True)])
def test_a_template_that_has_been_painted_over_asks_before_taking_its_terrain(answer, burns):
    async def ask(_):
        return answer

    bench = fresh()
    asyncio.run(set_templates(bench, ["ablaze"], "On", ask))
    bench.change(scenery.brushed(bench.layout, bench.layout.grid.cells[:1], Hex(("lawn",))), "")
    asyncio.run(set_templates(bench, [], "Off", ask))
    assert not bench.encounter.templates
    assert ("fire" in bench.layout.field.map.palette) == burns


def test_odds_that_are_taken_up_again_are_those_of_one_unbroken_run():
    encounter, runner = parse_encounter(CELLAR), Runner(1)
    desk, findings = Desk(runner, print), None
    for fights in (3, 8):
        while not findings or findings.whole.fights < fights:
            findings = desk.more_fights(encounter, findings, fights)
        desk.more_fights(replace(encounter, seed="2"), None, 1)
    assert findings == runner.finish([encounter], 8)
