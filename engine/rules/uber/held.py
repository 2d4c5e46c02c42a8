"""Held actions. To act first in a foe's turn, the holder must win a roll of Dexterity."""

from engine.entries.library import shaped
from engine.rules.openings import offer_held
from engine.rules.strikes import Opening, Strike
from engine.rules.uber.build import attribute_of
from engine.rules.uber.checks import Trial, hindrances
from engine.rules.uber.entries import Option
from engine.rules.uber.pool import Pool
from engine.rules.uber.sheet import Fighter, Sheet, UberStage


def _dexterity(stage: UberStage, actor: Fighter) -> Pool:
    dice = "Dexterity", attribute_of(stage.library, actor, "dexterity")
    return Pool("Dexterity", (dice, *hindrances(stage, actor)))


async def interrupt(stage: UberStage, actor: Fighter, *, attacking: bool = False) -> None:
    """As a foe attacks, or moves within twice a weapon's range."""
    for holder in stage.foes_of(actor):
        turn = holder.sheet.turn
        if not turn.held or actor.id in turn.outpaced_by or actor.status != "up":
            continue
        hexes = stage.grid.distance(holder.cell, actor.cell)

        def fits(strike: Strike[Sheet], hexes: int = hexes) -> bool:
            return attacking or hexes <= max(1, 2 * shaped(strike.arms, Option).range)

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
