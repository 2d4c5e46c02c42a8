"""What on a sheet bears on the sums that are kept. `Rules` says what each key must hold."""

from collections.abc import Hashable

from engine.entries.library import shaped
from engine.hexes.grid import Cell
from engine.rules.mechanoids import aiming, body, links, power
from engine.rules.mechanoids.cards import JOKER
from engine.rules.mechanoids.drones import need_of
from engine.rules.mechanoids.entries import Weapon
from engine.rules.mechanoids.sheet import Mech, MechStage


def plight(stage: MechStage, actor: Mech) -> Hashable:
    sheet = actor.sheet
    return sheet.wounds, sheet.bennies, sheet.card >= JOKER, sheet.turn.extra


def poise(stage: MechStage, actor: Mech) -> Hashable:
    sheet = actor.sheet
    return sheet.wounds, sheet.card >= JOKER, sheet.turn.extra


def footing(stage: MechStage, actor: Mech) -> Hashable:
    sheet, arsenal = actor.sheet, body.arsenal(stage, actor)
    turn = sheet.turn
    can_act = turn.actions or "start-up" in turn.done
    return (
        sheet.wounds,
        sheet.card >= JOKER,
        turn.extra,
        turn.move > 0,
        can_act and (turn.actions, turn.acted, turn.done, turn.denied),
        sheet.power >= arsenal.dearest or (sheet.power,),
        _packs(stage, actor, arsenal.guns) if sheet.drained else (),
        _drones(stage, actor) if sheet.detached else (),
    )


def _packs(stage: MechStage, actor: Mech, guns: tuple[Weapon, ...]) -> Hashable:
    if not stage.scene.fight:
        return tuple(actor.sheet.drained.items())
    return tuple([gun.id for gun in guns if power.is_flat(actor, gun)])


def _drones(stage: MechStage, actor: Mech) -> Hashable:
    return tuple([(kind, need_of(stage, actor, kind)) for kind in actor.sheet.detached])


def aspect(stage: MechStage, actor: Mech, victim: Mech, origin: Cell) -> Hashable:
    sheet, hexes = victim.sheet, stage.grid.distances(victim.cell)[origin]
    return (
        sheet.wounds,
        sheet.bennies,
        sheet.card >= JOKER,
        victim.mind.alert,
        hexes <= body.arsenal(stage, actor).melee_reach and aiming.gang_up(stage, actor, victim),
        aiming.is_lying_low(victim, hexes) if victim.conditions else False,
        _escort(stage, actor, victim) if actor.sheet.detached else (),
    )


def _escort(stage: MechStage, actor: Mech, victim: Mech) -> Hashable:
    joining = links.joining(stage, actor, victim.cell)
    return tuple(
        [aiming.angle(stage, drone, shaped(one.arms, Weapon), victim) for drone, one in joining]
    )
