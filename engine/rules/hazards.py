"""What the site itself does in each round: fires spread, smoke drifts, ceilings come down."""

from engine.effects.scenery import Erupt
from engine.entries.places import Terrain
from engine.hexes.grid import Cell
from engine.hexes.zones import cells_in
from engine.rules.elements import FIRE, News, can_pool, pour, tell, touch
from engine.rules.outcomes import Cause, apply, ignite, paint, shock, wreck
from engine.rules.stage import Stage

FLOOD_LIMIT = 0.35
"""Terrain that spreads outward stops at this share of the site."""


async def pass_round[S](stage: Stage[S]) -> None:
    plan, field = stage.scene.map, stage.field
    news = News()
    for cell, until in list(plan.timers.items()):
        if until <= stage.world.time and plan.timers.get(cell) == until:
            await _run_out(stage, cell, news)
    tell(stage, news)
    moving = [
        (cell, kind) for cell in cells_in(field.lie.spreading) if (kind := field.overlay(cell))
    ]
    has_room = len(moving) < FLOOD_LIMIT * len(stage.grid.cells)
    shocked = {one.id: one for cell, kind in moving if kind.element for one in touch(stage, cell)}
    await shock(stage, list(shocked.values()), None)
    for cell, kind in moving:
        await _spread(stage, cell, kind, has_room)
    if stage.scene.fight:
        for template in stage.scene.templates:
            for effect in stage.library.templates[template].effects:
                if isinstance(effect, Erupt) and stage.dice.chance(effect.chance):
                    erupt(stage, effect)


async def _run_out[S](stage: Stage[S], cell: Cell, news: News) -> None:
    kind = stage.field.overlay(cell)
    stage.field.clear(cell, "overlay")
    if kind:
        feature = stage.field.feature(cell)
        if kind.id == FIRE and feature and feature.flammable:
            await wreck(stage, cell)
        await apply(stage, kind.on_end, Cause(kind.name, origin=cell), cell, stage.at(cell))
        if kind.leaves and (can_pool(stage, cell) or not stage.library.terrain[kind.leaves].wet):
            paint(stage, cell, kind.leaves)
            if kind.parting:
                news.setdefault(kind.parting, []).append(cell)


async def _spread[S](stage: Stage[S], cell: Cell, kind: Terrain, has_room: bool) -> None:
    field, dice = stage.field, stage.dice
    if kind.spreads == "to-fuel":
        feature = field.feature(cell)
        if feature and feature.flammable and feature.on_end:
            await wreck(stage, cell)
        for near in stage.grid.neighbours(cell):
            fuel = any(below.flammable for below in field.stack(near)) and not field.is_wet(near)
            if fuel and field.overlay(near) is not kind and dice.chance(kind.spread_chance):
                ignite(stage, near)
    elif dice.chance(kind.spread_chance) and field.overlay(cell) is kind:
        near = dice.choice(stage.grid.neighbours(cell))
        met = field.overlay(near)
        if met and kind.wet and met.reaction_to("water"):
            paint(stage, near, kind.id)
        elif field.is_open(near) and not met:
            if kind.spreads == "drifts":
                until = stage.scene.map.timers.get(cell)
                field.clear(cell, "overlay")
                field.lay(near, kind.id)
                if until:
                    stage.scene.map.timers[near] = until
            elif has_room:
                field.lay(near, kind.id)


def erupt[S](stage: Stage[S], effect: Erupt) -> bool:
    fighters = [actor for actor in stage.standing() if actor.mind.alert]
    if not fighters:
        return False
    centre = stage.dice.choice(stage.grid.disc(stage.dice.choice(fighters).cell, 1))
    cells = [cell for cell in stage.grid.disc(centre, 1) if stage.field.is_open(cell)]
    if cells:
        stage.tell(effect.says, "bad", at=cells[0])
    pour(stage, cells[: effect.size], effect.terrain)
    return bool(cells)
