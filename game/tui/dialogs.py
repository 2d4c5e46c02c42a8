"""One dialog for every page of text, menu and question."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from game.colours import FADED


class Row(NamedTuple):
    """A row with no key is a heading."""

    key: str | None
    label: Text | str
    about: str = ""


class Menu(OptionList):
    """The pointer highlights a row, so that its description shows. Only the left button chooses."""

    def on_mouse_move(self, event: events.MouseMove) -> None:
        index = event.style.meta.get("option")
        if isinstance(index, int) and not self.options[index].disabled:
            self.highlighted = index

    def on_click(self, event: events.Click) -> None:
        if event.button != 1:
            event.prevent_default()


class Dialog(ModalScreen[str | None]):
    """Gives the key of the chosen row; with a text field, what was typed; or None if closed."""

    FIELD_ROWS = 4
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("j,2", "move(1)"),
        Binding("k,8", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("enter,space", "accept"),
    ]

    def __init__(
        self,
        title: str,
        text: Sequence[Text] = (),
        rows: Sequence[Row] = (),
        *,
        chosen: str | None = None,
        closable: bool = True,
        broad: bool = False,
        at_end: bool = False,
        field: str | None = None,
        typed: str = "",
    ) -> None:
        """`field` is the placeholder of a text field, which filters the rows if there are any."""
        super().__init__(classes="-broad" if broad else "")
        self._typed = typed
        self._heading, self._text, self._rows, self._field = title, text, rows, field
        self._chosen, self._closable, self._at_end = chosen, closable, at_end

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Text(self._heading)
            box.border_subtitle = self._hint()
            if self._text:
                with VerticalScroll(id="text", can_focus=not self._rows and self._field is None):
                    yield Static(Text("\n").join(self._text))
            if self._field is not None:
                yield Input(self._typed, placeholder=self._field)
            if self._rows:
                yield Menu()
            if any(row.about for row in self._rows):
                yield Static(id="about")

    def _hint(self) -> str:
        hint = "Enter to choose" if self._rows else "Enter to go on"
        return hint + ", Esc to close" * bool(self._rows and self._closable)

    def on_mount(self) -> None:
        self._list(self._rows)
        self._fit()
        for text in self.query("#text") if self._at_end else ():
            text.scroll_end(animate=False)

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """The rows keep what they need, up to half; the text scrolls in what is left."""
        free = self.app.size.height - 2 - 4 * len(self.query("#about"))
        free -= self.FIELD_ROWS * len(self.query(Input))
        listed = min(len(self._rows), free // 2 if self._text else free)
        for menu in self.query(OptionList):
            menu.styles.max_height = max(1, listed)
        for text in self.query("#text"):
            text.styles.max_height = max(3, free - listed)

    def _list(self, rows: Sequence[Row]) -> None:
        for menu in self.query(OptionList):
            menu.set_options(
                Option(Text.assemble(row.label, no_wrap=True), row.key, disabled=row.key is None)
                for row in rows
            )
            keys = [row.key for row in rows]
            wanted = self._chosen if self._chosen and self._chosen in keys else None
            wanted = wanted or next(filter(None, keys), None)
            menu.highlighted = keys.index(wanted) if wanted else None

    def on_input_changed(self, event: Input.Changed) -> None:
        is_new = event.value not in ("", self._typed)
        self._typed, self._chosen = event.value, None if is_new else self._chosen
        found = self._matching()
        self._list(found)
        if not found:
            self._describe("Nothing matches.")

    def _matching(self) -> list[Row]:
        """Whole words come first, then their beginnings: 'rat' finds a rat before a pirate."""
        words = self._typed.casefold().split()

        def distance(row: Row) -> tuple[int, int]:
            label = f" {str(row.label).casefold()} "
            fit = sum((f" {word} " in label) + (f" {word}" in label) for word in words)
            return -fit, label.find(words[0])

        if not words:
            return list(self._rows)
        found = (r for r in self._rows if all(word in str(r.label).casefold() for word in words))
        return sorted((row for row in found if row.key), key=distance)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._rows:
            self.query_one(OptionList).action_select()
        else:
            self.dismiss(event.value)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._describe(self._about(event.option.id))

    def _about(self, key: str | None) -> str:
        return next((row.about for row in self._rows if row.key == key), "")

    def _describe(self, about: str, colour: str = FADED) -> None:
        for label in self.query("#about").results(Static):
            label.update(Text(about, colour), layout=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._finish(event.option.id)

    def on_click(self, event: events.Click) -> None:
        """The frame's own words can be clicked: "Enter to go on", or "Esc to close"."""
        on_frame = event.widget is self.query_one("#box")
        if event.widget is self or event.button != 1:
            self.action_close()
        elif self._field is not None and not self._rows:
            if on_frame:
                self._finish(self.query_one(Input).value)
        elif on_frame or not self._rows:
            self.action_close()

    def action_move(self, rows: int) -> None:
        for menu in self.query(OptionList):
            menu.action_cursor_down() if rows > 0 else menu.action_cursor_up()
        for text in self.query("#text") if not self._rows else ():
            text.scroll_relative(y=rows, animate=False)

    def action_accept(self) -> None:
        if self._rows:
            self.query_one(OptionList).action_select()
        else:
            self.action_close()

    def action_close(self) -> None:
        if self._closable:
            self._finish(None)

    def _finish(self, result: str | None) -> None:
        if self.is_active:
            self.dismiss(result)


class Listing(Dialog):
    """For a long list: a row is cut rather than wrapped, and the search takes one line."""

    FIELD_ROWS = 1
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "page('down')", priority=True),
        Binding("pageup", "page('up')", priority=True),
    ]

    async def action_page(self, way: str) -> None:
        await self.query_one(OptionList).run_action(f"page_{way}")


Asker = Callable[[Dialog], Awaitable[str | None]]
