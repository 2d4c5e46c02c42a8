"""The all-seeing counterpart of `view`, for watching a replay. Play never uses it."""

from msgspec.structs import replace

from engine.hexes.grid import Cell
from engine.play import view
from engine.play.view import Chart, Figure, Note, Outlook
from engine.rules.stage import Stage
from engine.world.actors import Actor, S
from engine.world.events import Acted, Attacked, Decided, Dropped, Event, Harmed, Moved, Who


def outlook(stage: Stage[S]) -> Outlook:
    """Those whom the party cannot see come after those whom it can."""
    known = view.outlook(stage)
    unseen = [
        _figure(stage, actor)
        for actor in stage.world.actors
        if actor.status != "gone" and actor.cell >= 0 and not stage.is_shown(actor)
    ]
    return known._replace(others=(*known.others, *unseen), chart=_chart(stage, known.chart))


def survey(stage: Stage[S], cell: Cell) -> list[Note]:
    if cell not in stage.grid.inside:
        return []
    notes = view.notes_on(stage, cell, stage.field.stack(cell)[::-1])
    if secret := stage.scene.map.hidden.get(cell):
        kind = stage.library.terrain[secret]
        notes.insert(0, (f"hidden {kind.name}", kind.text))
    return notes


def unveiled(events: list[Event]) -> list[Event]:
    """All the events, with the unseen told as any other foe."""
    told: list[Event] = []
    for event in events:
        if isinstance(event, Acted | Attacked) and event.target:
            event = replace(event, target=_named(event.target))
        if isinstance(event, Moved | Acted | Attacked | Harmed | Dropped | Decided):
            event = replace(event, who=_named(event.who))
        told.append(event)
    return told


def _named(who: Who) -> Who:
    return replace(who, stance="foe") if who.stance == "unseen" else who


def _figure(stage: Stage[S], actor: Actor[S]) -> Figure:
    figure = view.figure(stage, actor)
    return figure._replace(who=_named(figure.who))


def _chart(stage: Stage[S], known: Chart) -> Chart:
    """Every cell that could be seen from somewhere, with its secrets laid bare."""
    plan, field, grid = stage.scene.map, stage.field, stage.grid
    clear = [cell for cell in grid.cells if field.cost[cell] or not field.opaque[cell]]
    cells = sorted({near for cell in clear for near in grid.disc(cell, 1) if near in grid.inside})
    kinds, tops = list(field.kinds), bytearray(grid.size)
    for cell in cells:
        tops[cell] = field.top(cell)
    for cell, secret in plan.hidden.items():
        if (kind := stage.library.terrain[secret]) not in kinds:
            kinds.append(kind)
        tops[cell] = kinds.index(kind)
    return known._replace(
        kinds=kinds,
        remembered=bytes(tops),
        beneath={cell: plan.ground[cell] for cell in cells},
        lamplight=field.lamplight,
        light=max(plan.light, 2),
        loot=tuple(cell for cell in plan.litter if tops[cell] and field.is_open(cell)),
    )
