"""The settings of the sides, the scene and its templates."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from rich.text import Text

from content.encounters.spelling import fields_of, tidy
from engine.dice.seeds import read_seed
from engine.entries.encounters import OPEN_FIELD, SIDE_NAMES, Aim, Encounter, Ground, Team
from engine.errors import BrasshexError
from engine.generate.drawings import bare_ground
from engine.generate.grounds import kind_of_ground
from engine.simulate.variations import unplaced, with_team
from game.handouts.spread import LIGHTS
from game.lab.report import PLAY
from game.tui.dialogs import Asker, Dialog, Row
from game.wording import capital, listed
from game.workbench import scenery
from game.workbench.bench import Bench
from game.workbench.forms import Form, Setting, choice, number, subform, switch, words
from game.workbench.layout import Layout

MOST_ACROSS = 100
"""A file may hold a larger map, but each stroke on one is slow."""
_BLANK, _BLANK_SIZE = "blank", (20, 13)
_USUAL_ROUNDS = 5
_AIMS: dict[Aim, str] = {
    "rout": "hold the field",
    "leader": "fell their leader",
    "survive": "survive",
}
_NERVES: dict[float | None, str] = {
    None: "each creature's own",
    **{tenths / 10: f"{tenths / 10:g}" for tenths in range(11)},
    0: "0, runs at a wound",
    1: "1, never runs",
}


def sides_form(bench: Bench) -> Form:
    def settings() -> Iterator[Setting]:
        yield from (setting for side in (0, 1) for setting in _side(bench, side))
        about = "Foes who win tend the dying."
        yield switch("Quarter", bench.encounter.quarter, partial(_put, bench, "quarter"), about)

    return Form("Sides", settings)


def _side(bench: Bench, side: int) -> Iterator[Setting]:
    team = bench.encounter.sides[side]

    def put(field: str, value: object) -> None:
        value = value if value is None else tidy(bench.library, value, fields_of(Team)[field])
        changed = replace(team, **{field: value})
        if field == "aim":
            changed = replace(changed, rounds=_USUAL_ROUNDS * (value == "survive"))
        news = f"Changed the {('party’s', 'foes’')[side]} {field.replace('surprised', 'surprise')}"
        bench.change(with_team(bench.encounter, side, changed), news)

    yield Setting(capital(SIDE_NAMES[side]))
    yield words("Name", team.name, partial(put, "name"), "What the side is called.")
    about = "Sharp play uses cover, range and teamwork. Careless play goes for the nearest enemy."
    yield choice("Tactics", team.tactics, PLAY, partial(put, "tactics"), about)
    yield choice("Morale", team.courage, _NERVES, partial(put, "courage"), "How long they stand.")
    about = "They begin the fight surprised."
    yield switch("Surprised", team.surprised, partial(put, "surprised"), about)
    yield choice("Aim", team.aim, _AIMS, partial(put, "aim"), "Holding the field always wins too.")
    if team.aim == "survive":
        yield number("Rounds", team.rounds, partial(put, "rounds"), "How long they must last.")


def scene_form(bench: Bench) -> Form:
    return Form("Scene", partial(_scene, bench))


def _scene(bench: Bench) -> Iterator[Setting]:
    library, encounter, grid = bench.library, bench.encounter, bench.layout.grid
    yield words("Name", encounter.name, partial(_put, bench, "name"), "The title of its handout.")
    kinds = {site.id: site.name for site in library.sites.values()}
    kinds |= {OPEN_FIELD: "Open field", _BLANK: "Blank, to draw on"}
    about = "A new map of that kind, on which the sides are drawn up afresh."
    kind = kind_of_ground(library, encounter) or _BLANK
    yield choice("Map", kind, kinds, partial(_put_map, bench), about)
    about = "Columns and rows. It grows, or is cut, at the right and the bottom."
    yield words("Size", f"{grid.columns} × {grid.rows}", partial(_put_size, bench), about)
    lights: dict[int | None, str] = {None: "the site's own", **dict(enumerate(LIGHTS))}
    about = "A template that sets the light overrides this."
    yield choice("Light", encounter.map.light, lights, partial(_put_light, bench), about)
    names = ", ".join(library.templates[one].name for one in encounter.templates)
    yield subform("Templates", names, partial(_templates, bench), "Dark, Ablaze and the like.")
    about = "Draws both sides up afresh, so many hexes apart by foot."
    yield number("Distance", encounter.distance, partial(_put_distance, bench), about)
    about = "It decides the dice, and any map that is not drawn."
    yield words("Seed", encounter.seed, partial(_put_seed, bench), about)


def _tidied(bench: Bench, field: str, value: object) -> Encounter:
    value = tidy(bench.library, value, fields_of(Encounter)[field])
    return replace(bench.encounter, **{field: value})


def _put(bench: Bench, field: str, value: object) -> None:
    bench.change(_tidied(bench, field, value), f"Changed the {field}")


def _put_distance(bench: Bench, hexes: float) -> None:
    bench.change(unplaced(_tidied(bench, "distance", hexes)), f"Drew them up {hexes:g} apart")


def _put_seed(bench: Bench, typed: str) -> None:
    encounter = replace(bench.encounter, seed=read_seed(typed))
    bench.change(encounter if encounter.map.rows else unplaced(encounter), "Changed the seed")


def _put_map(bench: Bench, kind: str) -> None:
    ground = bare_ground(*_BLANK_SIZE) if kind == _BLANK else Ground(kind=kind)
    ground = replace(ground, light=bench.encounter.map.light)
    bench.change(replace(unplaced(bench.encounter), map=ground), "Changed the map")


def _put_light(bench: Bench, light: int | None) -> None:
    encounter = bench.encounter
    bench.change(replace(encounter, map=replace(encounter.map, light=light)), "Changed the light")


def _put_size(bench: Bench, typed: str) -> None:
    found = re.fullmatch(r"(\d{1,3})\s*(?:[x×*, ]|by)\s*(\d{1,3})", typed.lower())
    if not found or not all(2 <= int(side) <= MOST_ACROSS for side in found.groups()):
        raise BrasshexError(f"Give columns and rows, each from 2 to {MOST_ACROSS}: 30 x 20.")
    bench.change(scenery.resized(bench.layout, *map(int, found.groups())), "Resized the map")


def templates_form(bench: Bench) -> Form:
    return Form("Templates", partial(_templates, bench))


def _templates(bench: Bench) -> Iterator[Setting]:
    """One of a group, such as the kinds of light, puts out any other."""
    known, chosen = bench.library.templates, bench.encounter.templates
    for one in known.values():
        is_on = one.id in chosen
        rivals = (name for name in chosen if one.group and known[name].group == one.group)
        gone = {one.id} if is_on else set(rivals)
        wanted = [name for name in chosen if name not in gone] + [one.id] * (not is_on)
        news = f"Switched {one.name} {'off' if is_on else 'on'}"
        choose = partial(set_templates, bench, wanted, news)
        yield Setting(one.name, "■ yes" if is_on else "□", one.text, choose)


async def set_templates(bench: Bench, wanted: Sequence[str], news: str, ask: Asker) -> None:
    """Once a map is painted, a template's terrain cannot be told from the game master's own."""
    layout, library = bench.layout, bench.library
    gone = [name for name in bench.encounter.templates if name not in wanted]
    if left := listed([library.terrain[name].name for name in scenery.leavings(layout, gone)]):
        text = [Text(f"This is part of the drawing now, like any that you painted: {left}.")]
        rows = [Row("sweep", "Clear all of it from the map"), Row("keep", "Leave it there")]
        answer = await ask(Dialog("And its terrain?", text, rows))
        if not answer:
            return
        if answer == "sweep":
            layout = Layout(library, scenery.swept(layout, gone))
    bench.change(scenery.templated(layout, wanted), news)
