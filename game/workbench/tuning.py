"""Asking what to reroll, and what difficulty to fit."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from rich.text import Text

from content.store import load_library
from engine.entries.encounters import Encounter
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.compositions import Wish
from engine.simulate import fitting
from engine.simulate.difficulty import BANDS, Band, band_named
from engine.simulate.scaling import scale
from engine.simulate.statistics import Tally
from engine.simulate.variations import with_team
from game.colours import FADED
from game.lab.cast import side_name
from game.lab.charts import percent
from game.lab.verdicts import terms
from game.setup import new_seed
from game.tui.dialogs import Asker, Dialog, Row
from game.wording import capital
from game.workbench import rerolls
from game.workbench.backroom import Backroom, Desk, Trial
from game.workbench.bench import Bench
from game.workbench.scene_forms import set_templates
from game.workbench.tools import Hand

_TRIES = 8
_EFFORT = 3
"""The odds that follow would show up a hasty fit."""


class Reroller:
    """It remembers the last part, so that two keys roll it again."""

    def __init__(self) -> None:
        self._last: str | None = None

    async def reroll(self, hand: Hand, ask: Asker) -> None:
        bench, layout = hand.bench, hand.bench.layout
        if not (part := await ask(self._menu(hand))):
            return
        self._last = part
        if part == "templates":
            wanted = rerolls.new_templates(layout, new_seed())
            await set_templates(bench, wanted, "Rerolled the templates", ask)
            return
        if (theme := await ask(_factions(bench)) if part == "faction" else "") is None:
            return
        rolls: dict[str, tuple[str, Callable[[str], Encounter]]] = {
            "foes": ("foes", partial(rerolls.new_foes, layout)),
            "faction": ("foes", partial(rerolls.new_foes, layout, theme=theme)),
            "one": ("creature", lambda s: rerolls.new_creature(layout, s, hand.require_piece())),
            "places": ("positions", partial(rerolls.new_places, layout)),
            "map": ("map", partial(rerolls.new_map, layout, same_kind=True)),
            "site": ("map", partial(rerolls.new_map, layout, same_kind=False)),
        }
        _roll(bench, *rolls[part])

    def _menu(self, hand: Hand) -> Dialog:
        one = hand.piece.name if hand.piece else "put the cursor on it first"
        parts = (
            ("foes", "The foes", "as great a threat, in the same place"),
            ("faction", "The foes, from…", "a faction that you choose"),
            ("one", "One creature", one),
            ("places", "The positions", "on the same map"),
            ("map", "The map", "another of its kind"),
            ("site", "The kind of map", "somewhere else altogether"),
            ("templates", "The templates", "one or two that suit the site"),
        )
        rows = [Row(key, Text.assemble(f"{name:<18}", (note, FADED))) for key, name, note in parts]
        return Dialog("Reroll", rows=rows, chosen=self._last)


def _factions(bench: Bench) -> Dialog:
    rows = [Row(one.id, capital(one.name), one.text) for one in bench.library.factions.values()]
    return Dialog("Foes from", rows=rows)


def _roll(bench: Bench, what: str, roll: Callable[[str], Encounter]) -> None:
    """A seed may give just what there was, or a map with no room."""
    refusal = BrasshexError(f"Rerolling the {what} gives nothing new.")
    for _ in range(_TRIES):
        try:
            if bench.change(roll(new_seed()), f"Rerolled the {what}"):
                return
        except BrasshexError as error:
            refusal = error
    raise refusal


async def fit(bench: Bench, backroom: Backroom, ask: Asker) -> None:
    """The nearest miss is taken too, and said to be one."""
    if not bench.encounter.sides[0].troops:
        bench.draft.require_sound()
    if not (key := await ask(_bands(has_foes=bool(bench.encounter.sides[1].troops)))):
        return
    how, _, name = key.partition(":")
    if how == "own":
        bench.draft.require_sound()
    band, search = band_named(name), _scaled if how == "own" else _recast
    waiting = _Waiting(bench.library, name)
    work = asyncio.create_task(
        backroom.do(partial(search, bench.layout.encounter, band), waiting.report)
    )
    work.add_done_callback(lambda _: waiting.action_close())
    try:
        await ask(waiting)
        if not work.done():
            return
    finally:
        work.cancel()
    encounter, tally = work.result()
    is_met = band.holds(tally.wins.rate, tally.deaths.rate, fitting.SLACK)
    if not bench.change(encounter, f"Fitted it to {name}" if is_met else f"Came nearest to {name}"):
        bench.news = f"It is as near to {name} as these foes come"
    if not is_met:
        raise BrasshexError(
            f"It could not be made {name}. This is the nearest: the party wins"
            f" {percent(tally.wins.rate)}, and someone dies in {percent(tally.deaths.rate)}."
            " Try other foes, or give quarter."
        )


class _Waiting(Dialog):
    def __init__(self, library: Library, band: str) -> None:
        super().__init__(f"Fitting it to {band}", rows=[Row("stop", "Stop", "Trying foes out…")])
        self._library, self._fights = library, 0

    def report(self, trial: Trial) -> None:
        self._fights += trial.fights
        unnamed = with_team(trial.encounter, 1, replace(trial.encounter.sides[1], name=""))
        self._describe(f"{self._fights:,} fights. Trying {side_name(self._library, unnamed, 1)}…")


def _bands(*, has_foes: bool) -> Dialog:
    ways = {"own": "Keep these foes, and change their number and rank"} if has_foes else {}
    rows = []
    for how, title in (ways | {"new": "Find new foes"}).items():
        rows.append(Row(None, title))
        for band in BANDS:
            label = Text.assemble(
                f" {capital(band.name):<9}", (f"the party wins {terms(band)}", FADED)
            )
            rows.append(Row(f"{how}:{band.name}", label))
    return Dialog("Fit to a difficulty", rows=rows)


def _scaled(encounter: Encounter, band: Band, desk: Desk) -> tuple[Encounter, Tally]:
    return scale(load_library(encounter.system), encounter, band, desk.tally)


def _recast(encounter: Encounter, band: Band, desk: Desk) -> tuple[Encounter, Tally]:
    library, wish = load_library(encounter.system), Wish(seed=new_seed())
    *_, found = fitting.fit(library, encounter, band, wish, _EFFORT * fitting.WORK, desk.tally)
    return replace(found.encounter, name=encounter.name), found.check
