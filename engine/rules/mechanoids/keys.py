"""What on a sheet bears on the sums that are kept. `Rules` says what each key must hold."""

from collections.abc import Hashable

from engine.hexes.grid import Cell
from engine.rules.mechanoids import aiming, body, power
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
    sheet, spot = victim.sheet, stage.field.lie.spot(victim.cell)
    hexes, gang = spot.distances[origin], 0
    ring = spot.beside & stage.roster.zones[actor.side]
    if ring and ring != 1 << actor.cell and hexes <= body.arsenal(stage, actor).melee_reach:
        gang = aiming.gang_up(stage, actor, victim)
    escort = aiming.drone_parts(stage, actor, victim.cell) if actor.sheet.detached else None
    return (
        sheet.wounds,
        sheet.bennies,
        sheet.card >= JOKER and body.chassis(stage, victim).wild_card,
        victim.mind.alert,
        gang,
        aiming.is_lying_low(victim, hexes) if victim.conditions else False,
        tuple([aiming.angle(stage, part, victim, victim.cell) for part in escort])
        if escort
        else (),
    )
