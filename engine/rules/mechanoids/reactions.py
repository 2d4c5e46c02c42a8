"""Attacks made out of turn: on someone withdrawing, and from Hold."""

from engine.hexes.grid import Cell
from engine.hexes.zones import Zone
from engine.rules.circumstances import beside_foes, engaged_with
from engine.rules.mechanoids import body, checks
from engine.rules.mechanoids.cards import is_synchronous
from engine.rules.mechanoids.sheet import SHAKEN, Mech, MechStage
from engine.rules.openings import free_attack, offer_held
from engine.world.roster import OTHER


def contested(stage: MechStage, mover: Mech) -> Zone:
    covered = 0
    for foe in stage.foes_of(mover):
        if foe.sheet.turn.holding and foe.id not in mover.sheet.turn.outpaced:
            covered |= _covered_by(stage, foe)
    return beside_foes(stage, mover) | (covered and stage.grid.grow(covered))


def _covered_by(stage: MechStage, holder: Mech) -> Zone:
    """The hexes that it can see, and that some weapon of its might reach."""
    view = stage.field.lie.view(holder.cell, stage.profiles[holder.id].has_night_vision)
    return view & stage.grid.around(holder.cell, body.arsenal(stage, holder).reach)


def threats(stage: MechStage, actor: Mech, to: Cell | None = None) -> list[Mech]:
    """Those who would get a free attack. Each has one in a turn, and the Shaken have none."""
    if not stage.field.lie.spot(actor.cell).beside & stage.roster.zones[OTHER[actor.side]]:
        return []
    return [
        foe
        for foe in engaged_with(stage, actor, to)
        if SHAKEN not in foe.conditions and not is_synchronous(foe)
        if foe.id not in actor.sheet.turn.provoked and body.arsenal(stage, foe).melee_reach
    ]


async def withdraw(stage: MechStage, actor: Mech, to: Cell | None) -> None:
    start = actor.cell
    for foe in threats(stage, actor, to):
        if actor.cell == start and actor.status == "up":
            actor.sheet.turn.provoked += (foe.id,)
            await free_attack(stage, foe, actor)


async def between_turns(stage: MechStage) -> None:
    """Someone on Hold needs no roll to act before a turn begins."""
    for holder in stage.roster.standing:
        if (
            holder.sheet.turn.holding
            and _covered_by(stage, holder) & stage.roster.zones[OTHER[holder.side]]
            and (opening := await offer_held(stage, holder))
        ):
            holder.sheet.turn.holding = False
            stage.say(holder, "come off Hold")
            await opening.strike.deliver(stage, holder, opening.target)


async def interrupt(stage: MechStage, mover: Mech, to: Cell) -> None:
    """To catch a foe as it steps into reach, someone on Hold must win at Agility."""
    turn, start = mover.sheet.turn, mover.cell
    holders = [
        foe
        for foe in stage.foes_of(mover)
        if foe.sheet.turn.holding and foe.id not in turn.outpaced
        if _covered_by(stage, foe) >> to & 1
    ]
    if not holders or stage.at(to) or not stage.field.is_open(to):
        return
    # The holders see it where it is going. If they leave it there, the step is taken as usual.
    stage.place(mover, to)
    for holder in holders:
        seen = mover.status == "up" and stage.sees(holder, mover.cell)
        if not seen or not (opening := await offer_held(stage, holder, mover)):
            continue
        mine, theirs = (body.attribute(stage, one, "agility") for one in (holder, mover))
        verdict = await checks.resolve(stage, holder, mine, theirs, mover)
        says = "interrupt $target" if verdict.success else "fail to interrupt $target"
        stage.say(holder, says, mover, verdict.rolls, verdict.success)
        if verdict.success:
            holder.sheet.turn.holding = False
            await opening.strike.deliver(stage, holder, mover)
        else:
            turn.outpaced += (holder.id,)
    if mover.status == "up" and mover.cell == to and not stage.has(mover, "grounded"):
        stage.place(mover, start)
