"""A list of settings that stays open while they are changed, with the odds in view beside it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from engine.errors import BrasshexError
from game.colours import BRASS, FADED, PAPER, WARNING
from game.tui.dialogs import Asker, Dialog, Listing, Row
from game.tui.pane import cut
from game.workbench.board import side_width

_NAME_WIDTH = 22
_SEARCHED_FROM = 17
_MOST_WIDTH = 82


class Setting(NamedTuple):
    """With nothing to `choose`, it is a heading."""

    name: str
    shown: str = ""
    about: str = ""
    choose: Callable[[Asker], Awaitable[object]] | None = None
    nudge: Callable[[int], object] | None = None
    restore: Callable[[], object] | None = None
    """Only what has been changed has this."""


def choice[T](
    name: str,
    value: T,
    options: Mapping[T, str],
    put: Callable[[T], object],
    about: str = "",
    abouts: Mapping[T, str] | None = None,
) -> Setting:
    values, notes = list(options), abouts or {}
    index = values.index(value) if value in values else -1

    def nudge(by: int) -> None:
        put(values[(index + by) % len(values)])

    async def choose(ask: Asker) -> None:
        if len(values) == 2:
            nudge(1)
            return
        rows = [Row(str(n), options[one], notes.get(one, "")) for n, one in enumerate(values)]
        if chosen := await ask(Listing(name, rows=rows, chosen=str(index), field=_search(rows))):
            put(values[int(chosen)])

    shown = options.get(value, "–" if value is None else str(value))
    return Setting(name, shown, " ".join(filter(None, (about, notes.get(value)))), choose, nudge)


def switch(name: str, is_on: bool, put: Callable[[bool], object], about: str = "") -> Setting:
    return choice(name, is_on, {False: "□", True: "■ yes"}, put, about)


def words(name: str, value: str, put: Callable[[str], object], about: str = "") -> Setting:
    async def choose(ask: Asker) -> None:
        typed = await ask(Dialog(name, [Text(about)] * bool(about), field="", typed=value))
        if typed is not None:
            put(typed.strip())

    return Setting(name, value or "–", about, choose)


def number(
    name: str, value: float | None, put: Callable[[float], object], about: str = "", step: float = 1
) -> Setting:
    """Whoever is given the number checks its range."""
    typed = words(name, "" if value is None else f"{value:g}", lambda t: put(number_in(t)), about)
    return typed._replace(nudge=lambda by: put(round((value or 0) + by * step, 6)))


def number_in(typed: str) -> float:
    try:
        return float(typed.replace("−", "-"))
    except ValueError as error:
        raise BrasshexError(f"'{typed[:40]}' is not a number.") from error


def subform(
    name: str, shown: str, settings: Callable[[], Iterable[Setting]], about: str
) -> Setting:
    return Setting(name, shown or "–", about, lambda ask: ask(Form(name, settings)))


def _search(rows: list[Row]) -> str | None:
    return "Type to search" if len(rows) >= _SEARCHED_FROM else None


class Form(Listing):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "nudge(-1)", priority=True),
        Binding("right", "nudge(1)", priority=True),
        Binding("delete", "restore", priority=True),
    ]

    def __init__(self, title: str, settings: Callable[[], Iterable[Setting]]) -> None:
        self._make = settings
        rows = self._read()
        super().__init__(title, rows=rows, field=_search(rows))

    def _hint(self) -> str:
        return "← → or Enter to change, Esc to close"

    def _fit(self) -> None:
        """It leaves the odds and the last change in view."""
        width, height = self.app.size
        self.query_one("#box").styles.width = min(_MOST_WIDTH, width - side_width(width))
        self.query_one(OptionList).styles.max_height = height - (15 if height >= 30 else 13)

    def _read(self) -> list[Row]:
        self._settings: dict[str, Setting] = {}
        rows, seen = [], Counter[str]()
        for setting in self._make():
            if not setting.choose:
                rows.append(Row(None, setting.name))
                continue
            seen[setting.name] += 1
            key = f"{setting.name} {seen[setting.name]}"
            self._settings[key] = setting
            label = Text.assemble(
                cut(Text(f" {setting.name}", PAPER), _NAME_WIDTH),
                ("• " if setting.restore else "  ", WARNING),
                (setting.shown, FADED if setting.shown in ("–", "□") else BRASS),
            )
            changed = " Delete puts it back." * bool(setting.restore)
            rows.append(Row(key, label, (setting.about + changed).strip() or " "))
        return rows

    def _finish(self, result: str | None) -> None:
        if result is None:
            super()._finish(None)
        elif self.is_active:
            self.run_worker(self._choose(self._settings[result]))

    async def _choose(self, setting: Setting) -> None:
        assert setting.choose
        try:
            await setting.choose(self.app.push_screen_wait)
        except BrasshexError as error:
            self._describe(str(error), WARNING)
        else:
            self._reread()

    def action_nudge(self, by: int) -> None:
        if (setting := self._setting()) and (nudge := setting.nudge):
            self._attempt(lambda: nudge(by))

    def action_restore(self) -> None:
        if (setting := self._setting()) and setting.restore:
            self._attempt(setting.restore)

    def _setting(self) -> Setting | None:
        option = self.query_one(OptionList).highlighted_option
        return self._settings.get(option.id or "") if option else None

    def _attempt(self, change: Callable[[], object]) -> None:
        try:
            change()
        except BrasshexError as error:
            self._describe(str(error), WARNING)
        else:
            self._reread()

    def _reread(self) -> None:
        menu, old = self.query_one(OptionList), self._rows
        self._chosen = menu.highlighted_option.id if menu.highlighted_option else None
        self._rows = self._read()
        if [row.key for row in old] != [row.key for row in self._rows]:
            self._list(self._matching())
            return
        listed = {option.id for option in menu.options}
        for before, row in zip(old, self._rows, strict=True):
            if row.key and row.key in listed and before.label != row.label:
                menu.replace_option_prompt(row.key, Text.assemble(row.label, no_wrap=True))
            if row.key and row.key == self._chosen:
                self._describe(row.about)
