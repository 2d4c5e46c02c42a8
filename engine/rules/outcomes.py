"""Applying effects, and the chain reactions that follow: a shove into a fire beside a keg."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.effects.passives import Moment
from engine.effects.payloads import (
    Afflict,
    Burst,
    Cure,
    Harm,
    Heal,
    Noise,
    Paint,
    Payload,
    Push,
    Save,
    Summon,
)
from engine.effects.terms import Element
from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.zones import Zone, cells_in, zone_of
from engine.rules.alarm import alert, make_noise
from engine.rules.circumstances import is_creeping
from engine.rules.conditions import afflict, cure, drop
from engine.rules.elements import SHOCK, conduct, pour, react
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.events import Moved

BOTTOMLESS = 100
SAFETY_LINE_FEET = 30


class Cause[S](NamedTuple):
    """Where effects come from."""

    name: str
    source: Actor[S] | None = None
    origin: Cell = NOWHERE
    degree: int = 1
    area: bool = False


async def apply[S](
    stage: Stage[S],
    effects: Sequence[Payload],
    cause: Cause[S],
    cell: Cell,
    target: Actor[S] | None,
) -> None:
    """Applies effects to a cell, and to the target if there is one."""
    for effect in effects:
        match effect:
            case Burst():
                blast = cause._replace(origin=cell, area=True)
                cells = _away(stage, cause, cell, effect.radius)
                for spot in cells:
                    await apply(stage, effect.effects, blast, spot, stage.at(spot))
                for inner in effect.effects:
                    if isinstance(inner, Harm):
                        await unleash(stage, inner.element, cells, cause.source)
            case Paint() if stage.library.terrain[effect.terrain].is_hazard:
                pour(stage, _away(stage, cause, cell, effect.radius), effect.terrain)
            case Paint():
                pour(stage, burst_cells(stage, cell, effect.radius), effect.terrain)
            case Noise():
                make_noise(stage, cell, effect.reach)
            case Summon():
                _summon(stage, effect, cause, cell)
            case Heal() if target:
                stage.rules.heal(stage, target, effect.amount)
            case Cure() if target:
                for condition in effect.conditions:
                    cure(stage, target, condition)
            case _:
                if target and target.status == "up":
                    await _touch(stage, effect, cause, target)
                if isinstance(effect, Harm) and cause.area:
                    await _harm_terrain(stage, effect, cell)
                elif isinstance(effect, Harm) and cause.source:
                    await unleash(stage, effect.element, [cell], cause.source)


async def unleash[S](
    stage: Stage[S], element: Element, cells: Sequence[Cell], source: Actor[S] | None
) -> None:
    """What an element does to the cells that it has struck. A current spares whoever sent it."""
    if element == "electric":
        await shock(stage, [one for one in conduct(stage, cells) if one is not source], source)
    if element == "fire" or element == "cold" or element == "electric":
        react(stage, element, cells)


async def shock[S](stage: Stage[S], victims: Sequence[Actor[S]], source: Actor[S] | None) -> None:
    for victim in victims:
        if victim.status == "up" and not is_proof(stage, victim, SHOCK):
            await _touch(stage, SHOCK, Cause("current", source), victim)


async def _touch[S](stage: Stage[S], effect: Payload, cause: Cause[S], target: Actor[S]) -> None:
    if cause.source and cause.source.side != target.side:
        stage.ledger.blame(cause.source)
        alert(stage, target, cause.source.cell, surprised=True)
    match effect:
        case Harm():
            await stage.rules.harm(stage, target, effect, cause.name, cause.area)
        case Afflict():
            rounds = effect.rounds * (cause.degree if effect.per_degree else 1)
            afflict(stage, target, effect.condition, rounds, effect.level, cause.source)
        case Push():
            origin = cause.source.cell if cause.origin == NOWHERE and cause.source else cause.origin
            await push(stage, target, origin, effect.hexes)
        case Save() if not is_proof(stage, target, effect):
            verdict = await stage.rules.check(stage, target, effect.check, effect.difficulty)
            verb = "resist" if verdict.success else "fail to resist"
            stage.say(target, f"{verb} {effect.against}", None, verdict.rolls, verdict.success)
            if not verdict.success:
                failed = cause._replace(degree=verdict.degree, area=False)
                await apply(stage, effect.failure, failed, target.cell, target)


def is_proof[S](stage: Stage[S], actor: Actor[S], effect: Payload) -> bool:
    """The effect can do nothing to this actor, so it need not even be resisted."""
    immune = stage.profiles[actor.id].immune
    match effect:
        case Save():
            if effect.check == "nerve" and "mind" in immune:
                return True
            return all(is_proof(stage, actor, inner) for inner in effect.failure)
        case Harm():
            return effect.element in immune or effect.track in immune
        case Afflict():
            return effect.condition in immune
    return False


async def trigger[S](stage: Stage[S], bearer: Actor[S], moment: Moment, target: Actor[S]) -> None:
    for name, entry in stage.profiles[bearer.id].triggers.get(moment, ()):
        await apply(stage, entry.effects, Cause(name, bearer), target.cell, target)


def burst[S](stage: Stage[S], centre: Cell, radius: int) -> Zone:
    return stage.grid.around(centre, radius) & stage.field.lie.optics.sight(centre)


def burst_cells[S](stage: Stage[S], centre: Cell, radius: int) -> list[Cell]:
    """Nearest first."""
    return sorted(
        cells_in(burst(stage, centre, radius)), key=stage.grid.distances(centre).__getitem__
    )


def _away[S](stage: Stage[S], cause: Cause[S], centre: Cell, radius: int) -> list[Cell]:
    """The cells of a burst. One from a thing that is worked by hand keeps clear of its user."""
    cells = burst_cells(stage, centre, radius)
    if cause.source and cause.origin == centre and not cause.area:
        return [cell for cell in cells if stage.grid.distance(cause.source.cell, cell) > 1]
    return cells


def paint[S](stage: Stage[S], cell: Cell, terrain: str) -> None:
    pour(stage, [cell], terrain)


def _summon[S](stage: Stage[S], effect: Summon, cause: Cause[S], cell: Cell) -> None:
    if not cause.source:
        return
    side = cause.source.side
    for _ in range(effect.count):
        creature = stage.library.creatures[effect.creature]
        helper = stage.enlist(creature, side, cell, "extra" if cause.source.is_npc else "ally")
        follow(stage, helper, cause.source)
        stage.say(helper, "arrive")


def follow[S](stage: Stage[S], helper: Actor[S], summoner: Actor[S]) -> None:
    """Someone newly brought into a fight knows what its summoner does, and fights as it does."""
    mind, theirs = helper.mind, summoner.mind
    helper.summoned = mind.alert = True
    mind.spotted, mind.lead, mind.band = theirs.spotted, theirs.lead, theirs.band
    mind.tactics, mind.courage = theirs.tactics, theirs.courage
    stage.refresh(helper)


async def _harm_terrain[S](stage: Stage[S], harm: Harm, cell: Cell) -> None:
    if harm.track == "body" and harm.element not in ("poison", "cold"):
        await damage_feature(stage, cell, harm.severity + 2 - toughness(stage, cell)[0])


def ignite[S](stage: Stage[S], cell: Cell) -> None:
    react(stage, "fire", [cell])


def toughness[S](stage: Stage[S], cell: Cell) -> tuple[int, int]:
    """A feature's hardness, and the structure that it has left. Half broken, it is fragile."""
    feature = stage.field.feature(cell)
    if not feature or not feature.structure:
        return 0, 0
    hardness, structure = feature.hardness, feature.structure
    rotten = any("fragile" in stage.profiles[actor.id].flags for actor in stage.world.actors[:1])
    if rotten:
        structure = (structure + 1) // 2
    damage = stage.scene.map.damage.get(cell, 0)
    return hardness // 2 if rotten or 2 * damage >= structure else hardness, structure - damage


async def damage_feature[S](stage: Stage[S], cell: Cell, damage: int) -> None:
    """Deals damage from which hardness has already been taken."""
    left = toughness(stage, cell)[1]
    if left and damage >= left:
        await wreck(stage, cell)
    elif left and damage > 0:
        stage.scene.map.damage[cell] = stage.scene.map.damage.get(cell, 0) + damage


async def wreck[S](stage: Stage[S], cell: Cell) -> None:
    feature = stage.field.feature(cell)
    if not feature:
        return
    stage.field.clear(cell, "feature")
    if feature.leaves:
        stage.field.lay(cell, feature.leaves)
    verb = "bursts" if feature.on_end else "gives way"
    stage.tell(f"The {feature.name} {verb}.", at=cell)
    await apply(stage, feature.on_end, Cause(feature.name, origin=cell), cell, None)


def eventful[S](stage: Stage[S], actor: Actor[S]) -> Zone:
    """The cells in which an actor may have terrain to meet, or a door to open."""
    lie, hidden = stage.field.lie, stage.scene.map.hidden
    zone = lie.eventful | zone_of(hidden) if hidden else lie.eventful
    return zone | lie.wet if actor.conditions else zone


async def meet_terrain[S](stage: Stage[S], actor: Actor[S]) -> None:
    """Whatever is in the actor's cell takes its toll."""
    cell, field = actor.cell, stage.field
    flying = stage.has(actor, "flying")
    secret = stage.scene.map.hidden.get(cell)
    if secret and actor.side == "party" and not flying:
        field.lay(cell, stage.scene.map.hidden.pop(cell))
        stage.say(actor, f"set off a hidden {stage.library.terrain[secret].name}")
    for name in list(actor.conditions):
        if stage.library.conditions[name].ends_in_water and field.is_wet(cell):
            cure(stage, actor, name)
    if not field.is_hazard(cell):
        return
    careful = is_creeping(stage, actor) and not stage.scene.fight
    for kind in field.stack(cell):
        underfoot = kind.layer != "overlay" or kind.slippery
        if not kind.on_enter or (flying and underfoot) or (careful and kind.slippery):
            continue
        if actor.scathed_at != (stage.round, kind.id):
            actor.scathed_at = (stage.round, kind.id)
            await apply(stage, kind.on_enter, Cause(kind.name), cell, actor)


async def push[S](stage: Stage[S], actor: Actor[S], origin: Cell, hexes: int) -> None:
    """Drives an actor away from the origin, until something stops it or it falls."""
    ways = stage.grid.facing(origin, actor.cell) if origin != NOWHERE else []
    if not ways:
        return
    step = ways[0] - origin
    for _ in range(hexes):
        cell = actor.cell + step
        feet = stage.field.drop(cell) if not stage.field.feature(cell) else 0
        if feet and not stage.has(actor, "flying"):
            await _fall(stage, actor, cell, feet)
            return
        if not stage.field.is_open(cell) or stage.at(cell):
            return
        stage.report(Moved(stage.who(actor), (actor.cell, cell)))
        stage.place(actor, cell)
        await meet_terrain(stage, actor)
        if actor.status != "up":
            return


async def _fall[S](stage: Stage[S], actor: Actor[S], cell: Cell, feet: int) -> None:
    """Survivors climb back to where they fell from."""
    place = stage.field.stack(cell)[0].name
    if feet >= BOTTOMLESS and actor.is_npc:
        drop(stage, actor, f"tumble into the {place}", dead=True)
        stage.place(actor, cell)
    elif feet >= BOTTOMLESS:
        stage.say(actor, "go over the edge, saved only by a trailing line")
        await stage.rules.fall(stage, actor, SAFETY_LINE_FEET)
    else:
        stage.say(actor, f"fall {feet} feet into the {place}")
        await stage.rules.fall(stage, actor, feet)
