"""The all-seeing counterpart of `observation`, for watching a replay and for single fights."""

from msgspec.structs import replace

from engine.hexes.grid import Cell
from engine.play import observation
from engine.play.view import Chart, Figure, Note, Outlook
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.events import Event, Who, recast


def outlook[S](stage: Stage[S], known: Outlook) -> Outlook:
    """Those whom the party cannot see come after those whom it can."""
    unseen = [
        _figure(stage, actor)
        for actor in stage.world.actors
        if actor.status != "gone" and actor.cell >= 0 and not stage.is_shown(actor)
    ]
    whole = chart(stage)._replace(goals=known.chart.goals)
    return known._replace(others=(*known.others, *unseen), chart=whole)


def survey[S](stage: Stage[S], cell: Cell) -> list[Note]:
    if cell not in stage.grid.inside:
        return []
    notes = observation.notes_on(stage, cell, stage.field.stack(cell)[::-1])
    if secret := stage.scene.map.hidden.get(cell):
        kind = stage.library.terrain[secret]
        notes.insert(0, (f"hidden {kind.name}", kind.text))
    return notes


def unveiled(events: list[Event]) -> list[Event]:
    """All the events, with the unseen told as any other foe."""
    return [recast(event, _named) for event in events]


def _named(who: Who) -> Who:
    return replace(who, stance="foe") if who.stance == "unseen" else who


def _figure[S](stage: Stage[S], actor: Actor[S]) -> Figure:
    figure = observation.figure(stage, actor)
    return figure._replace(who=_named(figure.who))


def chart[S](stage: Stage[S]) -> Chart:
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
    return Chart(
        grid=grid,
        kinds=kinds,
        remembered=bytes(tops),
        beneath={cell: plan.ground[cell] for cell in cells},
        lamplight=field.lamplight,
        light=max(plan.light, 2),
        loot=tuple(cell for cell in plan.litter if tops[cell] and field.is_open(cell)),
        goals=(),
    )
