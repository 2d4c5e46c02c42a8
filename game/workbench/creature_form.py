"""Editing one creature in place, or all of its troop."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from content.encounters.checking import checked_troop
from engine.entries.beings import Trait
from engine.entries.encounters import OWN_HERO, Troop
from engine.generate.creatures import creature_of
from engine.hexes.grid import Cell
from engine.simulate.variations import carrying, with_stat
from game.tui.dialogs import Asker
from game.wording import capital
from game.workbench import pickers, troops
from game.workbench.bench import Bench
from game.workbench.forms import Form, Setting, choice, number, switch, words
from game.workbench.layout import Piece
from game.workbench.stats import Path, Stats, several


def creature_form(bench: Bench, piece: Piece) -> Form:
    return Form(capital(piece.name), Editor(bench, piece.cell).settings)


class Editor:
    """It knows its creature by its hex, which no edit changes."""

    def __init__(self, bench: Bench, cell: Cell) -> None:
        self._bench, self._library, self._cell = bench, bench.library, cell
        self._together = False
        self._stats = Stats(bench.library, lambda: self._piece.troop, self._put_stat)

    @property
    def _piece(self) -> Piece:
        return self._bench.layout.pieces[self._cell]

    def settings(self) -> Iterator[Setting]:
        piece, troop, put = self._piece, self._piece.troop, self._put_field
        yield words("Name", troop.name, partial(put, "name"), "A proper name, or none.")
        if troop.count > 1:
            whom = {False: "this one", True: f"all {troop.count} like it"}
            about = "One that is changed alone becomes a troop of its own."
            yield choice("Changes apply to", self._together, whom, self._choose_whom, about)
        yield choice("Side", piece.side, {0: "party", 1: "foes"}, self._defect)
        about = "Its side guards it, and the other side may aim to fell it."
        yield switch("Leader", troop.leader, partial(put, "leader"), about)
        about = "It comes at the end of this round. At 0 it is there from the start."
        yield number("Arrives", troop.arrives, partial(put, "arrives"), about)
        yield self._stats.shared("role", "How it fights.")
        yield self._stats.shared("temperament", "")
        yield self._stats.shared("courage", "0 runs at the first wound, and 1 never runs.")
        traits = self._library.of(Trait, "creature-template", "flaw").values()
        yield several(
            "Templates",
            {trait.id: (trait.name, trait.text) for trait in traits},
            lambda: self._piece.troop.templates,
            partial(put, "templates"),
            "Creature templates and flaws, besides its own.",
        )
        yield from self._gear(troop)
        yield from self._stats.own()

    def _gear(self, troop: Troop) -> Iterator[Setting]:
        yield Setting("Gear")
        yield Setting("Add gear", "…", "A weapon comes with its ammunition.", self._add_gear)
        held = creature_of(self._library, troop).gear
        for item in held | troop.gear:
            entry = self._library.gear[item]
            put = partial(self._put_gear, item)
            setting = number(capital(entry.name), held.get(item, 0), put, entry.text)
            yield setting._replace(restore=partial(put, None) if item in troop.gear else None)

    async def _add_gear(self, ask: Asker) -> None:
        if item := await ask(pickers.gear_list(self._library)):
            armed = carrying(self._library, self._piece.troop, item)
            self._put(armed, self._library.gear[item].name)

    def _choose_whom(self, together: bool) -> None:
        self._together = together

    def _defect(self, side: int) -> None:
        piece = self._piece
        self._together = False
        self._bench.change(troops.defected(self._bench.layout, piece), f"Turned {piece.name}")

    def _put_field(self, field: str, value: object) -> None:
        self._put(replace(self._piece.troop, **{field: value}), field)

    def _put_gear(self, item: str, count: float | None) -> None:
        troop = self._piece.troop
        gear = {key: n for key, n in {**troop.gear, item: count}.items() if n is not None}
        self._put(replace(troop, gear=gear), self._library.gear[item].name)

    def _put_stat(self, path: Path, value: object, name: str) -> None:
        """A stat that is given its usual value is no longer a change."""
        troop, library = self._piece.troop, self._library
        changed = self._checked(with_stat(troop, path, value))
        if troop.creature != OWN_HERO and not isinstance(troop.stats.get(path[0]), list):
            usual = with_stat(troop, path, None)
            changed = (
                usual if creature_of(library, usual) == creature_of(library, changed) else changed
            )
        self._put(changed, name.lower())

    def _put(self, troop: Troop, what: str) -> None:
        layout, piece = self._bench.layout, self._piece
        encounter = troops.altered(layout, piece, self._checked(troop), together=self._together)
        self._bench.change(encounter, f"Edited {piece.name} ({what})")

    def _checked(self, troop: Troop) -> Troop:
        return checked_troop(self._library, self._bench.encounter.system, troop)
