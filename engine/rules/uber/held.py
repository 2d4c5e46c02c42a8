"""Held actions. To act first in a foe's turn, the holder must win a roll of Dexterity."""

from engine.entries.library import shaped
from engine.hexes.sight import SIGHT_RADIUS
from engine.hexes.zones import Zone
from engine.rules.openings import offer_held
from engine.rules.strikes import Opening, Strike
from engine.rules.uber.build import block_of, build_of
from engine.rules.uber.checks import Trial, hindrances
from engine.rules.uber.entries import Option
from engine.rules.uber.pool import Pool
from engine.rules.uber.sheet import Fighter, Sheet, UberStage


def _dexterity(stage: UberStage, actor: Fighter) -> Pool:
    dice = "Dexterity", block_of(stage.library, actor).attributes.dexterity
    return Pool("Dexterity", (dice, *hindrances(stage, actor)))


def _trigger_range(base: int) -> int:
    return max(1, 2 * base)


def holders(stage: UberStage, actor: Fighter) -> list[Fighter]:
    """The foes who are holding an attack, and have yet to race this actor."""
    return [
        foe
        for foe in stage.foes_of(actor)
        if foe.sheet.turn.held and actor.id not in foe.sheet.turn.outpaced_by
    ]


def watched_zone(stage: UberStage, actor: Fighter) -> Zone:
    """Where a step may draw a held attack."""
    zone = 0
    for holder in holders(stage, actor):
        reach = _trigger_range(build_of(stage.library, holder).longest_range)
        view = stage.field.lie.view(holder.cell, stage.profile(holder).has_night_vision)
        zone |= view & stage.grid.around(holder.cell, min(reach, SIGHT_RADIUS))
    return zone


async def interrupt(stage: UberStage, actor: Fighter, *, attacking: bool = False) -> None:
    """As a foe attacks, or moves within twice a weapon's range."""
    for holder in holders(stage, actor):
        turn = holder.sheet.turn
        if not turn.held or actor.status != "up":
            continue
        hexes = stage.grid.distance(holder.cell, actor.cell)

        def fits(strike: Strike[Sheet], hexes: int = hexes) -> bool:
            return attacking or hexes <= _trigger_range(shaped(strike.arms, Option).range)

        if stage.sees(holder, actor.cell) and (
            opening := await offer_held(stage, holder, actor, fits=fits)
        ):
            race = Trial(_dexterity(stage, holder), 1, _dexterity(stage, actor), opponent=actor)
            verdict, _ = await race.roll(stage, holder)
            says = "get the drop on $target" if verdict.success else "be too slow for $target"
            stage.say(holder, says, actor, verdict.rolls, verdict.success)
            if verdict.success:
                await _release(stage, holder, opening)
            else:
                turn.outpaced_by.append(actor.id)


async def catch_up(stage: UberStage) -> None:
    """Whoever lost the roll acts once the foe's turn is over."""
    for holder in stage.standing():
        turn = holder.sheet.turn
        if turn.held and turn.outpaced_by and (opening := await offer_held(stage, holder)):
            await _release(stage, holder, opening)


async def _release(stage: UberStage, holder: Fighter, opening: Opening[Sheet]) -> None:
    holder.sheet.turn.held = False
    await opening.strike.deliver(stage, holder, opening.target)
