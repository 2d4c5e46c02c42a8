"""Fire, cold, water and electricity meeting the terrain, which says how it reacts to each."""

from collections.abc import Mapping, Sequence
from string import Template

from engine.effects.payloads import Harm
from engine.entries.places import Agent, Reaction, Terrain
from engine.hexes.grid import Cell
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.state import ROUND

FIRE = "fire"
"""The terrain that flammable things become."""
LIVE_WATER = "live-water"
CURRENT_REACH = 4
"""Hexes of water or steam that a current crosses before it is spent."""
SHOCK = Harm(severity=1, element="electric")

News = dict[str, list[Cell]]
"""Lines for the log, each with the cells where it happened."""


def pour[S](stage: Stage[S], cells: Sequence[Cell], terrain: str) -> None:
    """Lays terrain where there is room for it. It and what it meets act on each other."""
    field, kind, news = stage.field, stage.library.terrain[terrain], News()
    met: dict[Agent, list[Cell]] = {}
    for cell in cells:
        if kind.element and _change(stage, kind.element, cell, news):
            continue
        agents = [below.element for below in field.stack(cell) if below.element]
        if _lay(stage, cell, kind):
            for agent in agents if not kind.wet else ():
                if agent != "water" and kind.reaction_to(agent):
                    met.setdefault(agent, []).append(cell)
    for agent, spots in met.items():
        for cell in spots:
            _change(stage, agent, cell, news)
    tell(stage, news)
    for cell in cells if kind.element else ():
        touch(stage, cell)


def react[S](stage: Stage[S], agent: Agent, cells: Sequence[Cell]) -> None:
    """An element falls on some cells. Fire also takes anything dry that burns."""
    field, news = stage.field, News()
    for cell in cells:
        changed = _change(stage, agent, cell, news)
        if agent == "fire" and not changed and any(kind.flammable for kind in field.stack(cell)):
            _lay(stage, cell, stage.library.terrain[FIRE])
    tell(stage, news)


def touch[S](stage: Stage[S], cell: Cell) -> list[Actor[S]]:
    """A flame or a cable lights the oil beside it, and a cable makes the water live.

    Gives those whom its current reaches through steam or a flood, where it leaves no mark.
    """
    field, source = stage.field, stage.field.overlay(cell)
    if not source or source.element not in ("fire", "electric"):
        return []
    near, news = stage.grid.disc(cell, 1), News()
    for spot in near:
        fuel = field.overlay(spot)
        if fuel and (reaction := fuel.reaction_to(source.element)) and reaction.runs:
            _change(stage, source.element, spot, news)
    live = current(stage, near, CURRENT_REACH - 1) if source.element == "electric" else []
    mark = stage.library.terrain[LIVE_WATER]
    if live and all(field.overlay(spot) is not mark for spot in live):
        news[f"The {source.name} electrifies the {_conductor(stage, live[0])}."] = live
    for spot in live:
        if not field.overlay(spot):
            field.lay(spot, LIVE_WATER)
        if field.overlay(spot) is mark:
            stage.scene.map.timers[spot] = stage.world.time + mark.lasts * ROUND
    tell(stage, news)
    return _earthed(stage, [spot for spot in live if field.overlay(spot) not in (mark, source)])


def conduct[S](stage: Stage[S], cells: Sequence[Cell]) -> list[Actor[S]]:
    """Electricity has struck some cells. Gives those outside them whom it runs on to."""
    reached = current(stage, cells, CURRENT_REACH)
    beyond = [cell for cell in reached if cell not in cells]
    if beyond:
        tell(stage, {f"The current runs through the {_conductor(stage, beyond[0])}.": reached})
    return _earthed(stage, beyond)


def current[S](stage: Stage[S], cells: Sequence[Cell], reach: int) -> list[Cell]:
    """The water and steam among some cells, and all that joins it within reach. Nearest first."""
    steps = {cell: 0 for cell in cells if _conductor(stage, cell)}
    reached = list(steps)
    for cell in reached:
        for near in stage.grid.neighbours(cell) if steps[cell] < reach else ():
            if near not in steps and _conductor(stage, near):
                steps[near] = steps[cell] + 1
                reached.append(near)
    return reached


def tell[S](stage: Stage[S], news: Mapping[str, Sequence[Cell]]) -> None:
    for line, cells in news.items() if stage.watched else ():
        if any(map(stage.party_sees, cells)):
            stage.tell(line)


def can_pool[S](stage: Stage[S], cell: Cell) -> bool:
    """A puddle lies only on plain ground, never in place of a canal or molten iron."""
    ground = stage.field.stack(cell)[0]
    return ground.cost == 1 and not ground.is_hazard and not ground.is_exit


def _conductor[S](stage: Stage[S], cell: Cell) -> str:
    """The name of what carries a current in a cell, if anything does."""
    return next((k.name for k in reversed(stage.field.stack(cell)) if k.wet or k.conducts), "")


def _earthed[S](stage: Stage[S], cells: Sequence[Cell]) -> list[Actor[S]]:
    """A flier is above the water, but not above the steam."""
    return [
        actor
        for cell in cells
        if (actor := stage.at(cell))
        and (not stage.has(actor, "flying") or stage.field.stack(cell)[-1].conducts)
    ]


def _reaction[S](stage: Stage[S], agent: Agent, cell: Cell) -> tuple[Terrain, Reaction] | None:
    """The topmost that there is. A fire shields the water that it floats on from more fire."""
    for kind in reversed(stage.field.stack(cell)):
        if kind.element == agent:
            break
        if reaction := kind.reaction_to(agent):
            return kind, reaction
    return None


def _change[S](stage: Stage[S], agent: Agent, cell: Cell, news: News) -> bool:
    """Works a cell's reaction, and that of each cell that it runs on to."""
    field, cells, changed = stage.field, [cell], False
    for spot in cells:
        found = _reaction(stage, agent, spot)
        if not found or (spot != cell and not found[1].runs):
            continue
        (kind, reaction), changed = found, True
        result = stage.library.terrain[reaction.becomes]
        _uncover(stage, spot)
        if kind.layer == result.layer == "ground":
            field.lay(spot, result.id)
        else:
            _lay(stage, spot, result, floats=True)
        line = Template(reaction.says).safe_substitute(it=kind.name, result=result.name)
        news.setdefault(line, []).append(spot)
        if reaction.runs:
            cells += [near for near in stage.grid.neighbours(spot) if near not in cells]
    return changed


def _uncover[S](stage: Stage[S], cell: Cell) -> None:
    """Takes the overlay away. A flood leaves the ground wet."""
    if overlay := stage.field.overlay(cell):
        stage.field.clear(cell, "overlay")
        if overlay.wet and overlay.leaves:
            _lay(stage, cell, stage.library.terrain[overlay.leaves])


def _lay[S](stage: Stage[S], cell: Cell, kind: Terrain, *, floats: bool = False) -> bool:
    field = stage.field
    if kind.id == FIRE and not floats:
        burns = any(below.flammable for below in field.stack(cell))
        fits = (field.is_open(cell) or burns) and not field.is_wet(cell)
    elif kind.layer == "overlay":
        fits = field.is_open(cell)
    else:
        in_use = field.feature(cell) or cell in field.map.exits
        fits = field.is_open(cell) and not in_use and bool(kind.cost or not stage.at(cell))
        fits = fits and (not kind.wet or can_pool(stage, cell))
    if fits:
        if kind.layer == "overlay":
            _uncover(stage, cell)
        field.lay(cell, kind.id)
        if kind.lasts:
            stage.scene.map.timers[cell] = stage.world.time + kind.lasts * ROUND
    return fits
