"""The panes of the lab, and keeping them true to the encounter."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from engine.entries.encounters import OPEN_FIELD, Position
from engine.generate.grounds import kind_of_ground
from engine.hexes.grid import NOWHERE, Cell
from engine.play.briefing import dossiers_of
from engine.play.view import Dossier
from engine.rules.registry import SYSTEMS
from game.colours import BRASS, FADED, GOOD, PAPER, SOOT, WARNING
from game.handouts.spread import LIGHTS
from game.lab.cast import troop_name
from game.lab.charts import percent
from game.tui.pane import Block, Pane, clickable, cut, stack
from game.tui.panels import wrapped
from game.tui.tiles import Tile
from game.wording import hexes
from game.workbench import keys, panels, picture
from game.workbench.bench import Bench
from game.workbench.documents import Document
from game.workbench.easel import Easel
from game.workbench.layout import Piece
from game.workbench.reckoning import Reckoner
from game.workbench.tools import Brush, Hand, Lifted, Stamp
from game.workbench.troops import pattern_of


def side_width(window: int) -> int:
    return 30 if window < 100 else 38 if window < 140 else 44


class LabBoard(Screen[None]):
    """It shows an encounter and takes no input; `LabScreen` adds that."""

    def __init__(self, document: Document, reckoner: Reckoner) -> None:
        super().__init__()
        self.reckoner, self.easel = reckoner, Easel()
        self.notice, self.notice_colour = "", WARNING
        self.shows_heat = False
        self._overlooked = NOWHERE
        self._banner = Pane("banner", self._draw_banner)
        self._side = Pane("side", self._draw_side)
        self._why = Pane("why", self._draw_why)
        self._keys = Pane("keys", lambda width, _: [keys.key_bar(self.hand, width)])
        self._drawn: dict[str, tuple[object, list[Text]]] = {}
        self.take_up(document)

    def take_up(self, document: Document) -> None:
        self.document = document
        self.bench = Bench(document.encounter, self._changed)
        self.hand = Hand(self.bench)
        self._dossiers: dict[str, Dossier] = {}
        self._places: set[Position] | None = None
        self._changed()

    def compose(self) -> ComposeResult:
        yield self._banner
        with Horizontal(id="middle"):
            with Vertical(id="left"):
                yield self.easel
                yield self._why
            yield self._side
        yield self._keys

    def on_resize(self, event: events.Resize) -> None:
        self._side.styles.width = side_width(event.size.width)
        self._why.styles.height = 5 if event.size.height < 30 else 6

    def _look_over(self) -> None:
        """Brings the fight into view, until the cursor next moves."""
        self.hand.come_home()
        self._overlooked = self.hand.cursor
        self.easel.follows = True
        self.easel.recentre()

    def dossier(self, piece: Piece) -> Dossier:
        key = repr(pattern_of(piece.troop))
        if key not in self._dossiers:
            system = self.bench.encounter.system
            [self._dossiers[key]] = dossiers_of(self.bench.library, system, [piece.troop])
        return self._dossiers[key]

    def tell(self, notice: str, colour: str = GOOD) -> None:
        self.notice, self.notice_colour = notice, colour

    def _changed(self) -> None:
        self.hand.keep_up()
        places = {piece.position for piece in self.bench.layout.pieces.values()}
        if self._places is None or len(places - self._places) > max(1, 0.75 * len(places)):
            self._look_over()
        self._places = places
        self._ground = picture.ground_tiles(self.bench.layout)
        self._heat: tuple[int, dict[Cell, Tile]] | None = None
        self.reckoner.wake()
        if self.is_attached and not self.is_active:  # A form is open, with the lab in view.
            self.repaint()

    def repaint(self) -> None:
        hand, layout = self.hand, self.bench.layout
        tiles = picture.peopled(self._under(), hand, is_heated=self.shows_heat)
        self.easel.show(layout.grid, tiles, self._in_view(), self._place(), self._status())
        for pane in (self._banner, self._side, self._why, self._keys):
            pane.redraw()

    def _in_view(self) -> list[Cell]:
        cursor, layout = self.hand.cursor, self.bench.layout
        if cursor != self._overlooked:
            self._overlooked = NOWHERE
            return [cursor]
        places = [piece.position for piece in layout.pieces.values()]
        axes = zip(layout.grid.position(cursor), *places, strict=True)
        middle = layout.grid.cell(*((min(axis) + max(axis)) // 2 for axis in axes))
        return [*layout.pieces, cursor, middle]

    def _under(self) -> dict[Cell, Tile]:
        tally = self.bench.draft.tally
        if not self.shows_heat or not tally:
            return self._ground
        if not self._heat or self._heat[0] != tally.fights:
            self._heat = tally.fights, picture.heated(self._ground, tally.falls)
        return self._heat[1]

    def _place(self) -> str:
        library, plan = self.bench.library, self.bench.layout.field.map
        kind = kind_of_ground(library, self.bench.encounter)
        site = library.sites.get(kind)
        name = site.name if site else "Open field" if kind == OPEN_FIELD else "Map"
        return f"{name} · {LIGHTS[min(plan.light, len(LIGHTS) - 1)].lower()}"

    def _status(self) -> Text:
        hand, layout = self.hand, self.bench.layout
        line = Text("{}, {}".format(*layout.grid.position(hand.cursor)), FADED)
        match hand.tool:
            case Brush(paint):
                size = f", {2 * hand.reach + 1} wide" * bool(hand.reach)
                doing = f"Painting {hand.paint_name(paint)}{size}" + ", pen down" * hand.is_down
            case Stamp(side, troop):
                whose = "among the foes" if side else "in the party"
                doing = f"Placing {troop_name(layout.library, troop)} {whose}"
            case Lifted(cell):
                way = hexes(layout.grid.distance(cell, hand.cursor))
                doing = f"Moving {layout.pieces[cell].name} {way}"
            case None:
                doing = ""
        if doing:
            return line.append(f"  {doing}", f"bold {PAPER}")
        return line.append(self._heat_key()) if self.shows_heat else line

    def _heat_key(self) -> Text:
        tally = self.bench.draft.tally
        if not tally or not tally.falls:
            return Text("  No hero has fallen" if tally else "  Falls: none in yet", PAPER)
        scale = (
            (str(level), f"{SOOT if level > 4 else PAPER} on {picture.heat_colour(level)}")
            for level in range(1, picture.HOTTEST + 1)
        )
        here = percent(tally.falls[self.hand.cursor] / tally.falls.total())
        return Text.assemble(("  Falls ", PAPER), *scale, (f" {here} here", PAPER))

    def _draw_banner(self, width: int, height: int) -> list[Text]:
        encounter, document, library = self.bench.encounter, self.document, self.bench.library
        is_changed = document.differs_from(encounter)
        state = "unsaved" if is_changed else "saved" if document.is_on_disk else "new"
        name = cut(Text(f" {document.label}", FADED), width // 3, pad=False)
        right = Text.assemble(name, (f" {state} ", WARNING if is_changed else FADED))
        title = Text.assemble(
            (f" {encounter.name or 'Untitled encounter'}", f"bold {BRASS}"),
            (f"  {SYSTEMS[encounter.system][0]}  ", PAPER),
        )
        templates = " · ".join(library.templates[one].name for one in encounter.templates)
        left = clickable(title, "scene").append(clickable(Text(templates, FADED), "templates"))
        return [cut(left, width - right.cell_len).append(clickable(right, "save"))]

    def _draw_side(self, width: int, height: int) -> list[Text]:
        bench, hand, inner = self.bench, self.hand, width - 4
        piece, layout = hand.piece, bench.layout
        subject = piece or (
            layout.field.stack(hand.cursor),
            layout.field.map.hidden.get(hand.cursor),
        )
        state = self._progress(), subject, width, height
        if self._drawn.get("side", (None,))[0] != state:
            blocks = [panels.odds(bench, self.reckoner.fights, inner)]
            blocks += [panels.roster(bench, side, hand.cursor, inner) for side in (0, 1)]
            if piece:
                blocks.append(panels.creature(layout, piece, self.dossier(piece), inner))
            else:
                blocks.append(panels.terrain(layout, hand.cursor, inner))
            self._drawn["side"] = state, stack(blocks, width, height)
        return self._drawn["side"][1]

    def _draw_why(self, width: int, height: int) -> list[Text]:
        state = self._progress(), self.notice, width, height
        if self._drawn.get("why", (None,))[0] != state:
            told = [(0, line) for line in wrapped(self.notice, width - 4, self.notice_colour)]
            block = (
                Block("", told)
                if told
                else panels.why(self.bench, self.reckoner.fights, width - 4, height - 2)
            )
            self._drawn["why"] = state, stack([block], width, height)
        return self._drawn["why"][1]

    def _progress(self) -> object:
        """All that the figures depend on."""
        draft, before = self.bench.draft, self.bench.before
        return draft, draft.fights, draft.fault, before, before and before.fights
