"""Surprise: a side's sharpest eyes roll Perception, less the other side's worst Stealth."""

from engine.rules.circumstances import named
from engine.rules.conditions import afflict, lift
from engine.rules.uber.build import block_of
from engine.rules.uber.checks import check_pool
from engine.rules.uber.pool import Pool, dice_text
from engine.rules.uber.sheet import Fighter, UberStage

READY = 3
"""The successes that avoid surprise. Each one short costs a die, up to two."""
_ALERTNESS = 2


def startle(stage: UberStage, actor: Fighter) -> None:
    actor.sheet.bout.startled = True
    afflict(stage, actor, "unaware", quietly=True)
    fight = stage.scene.fight
    if fight and fight.order:
        stage.roster.by_id[fight.order[fight.turn]].sheet.bout.has_startled = True


def end_turn(stage: UberStage, actor: Fighter) -> None:
    """The unaware stay so only for the turn that surprised them, or for the first of a fight."""
    fight, bout = stage.scene.fight, actor.sheet.bout
    if bout.has_startled or not fight or not fight.turn:
        bout.has_startled = False
        for other in stage.roster.standing:
            if other.conditions:
                lift(stage, other, "unaware")


def _watch(stage: UberStage, actor: Fighter) -> Pool:
    alert = "alertness" in block_of(stage.library, actor).feats
    parts = check_pool(stage, actor, "notice").parts + named(("Alertness", _ALERTNESS * alert))
    return Pool("Perception", parts)


def roll_for(stage: UberStage, side: list[Fighter], stalkers: list[Fighter]) -> None:
    """`stalkers` are those who were using Stealth."""
    lookout = max(side, key=lambda actor: _watch(stage, actor).size)
    sneaks = [check_pool(stage, one, "sneak").roll(stage, one) for one in stalkers]
    throw, rolls = _watch(stage, lookout).roll(stage, lookout)
    loudest = min(sneaks, key=lambda sneak: sneak[0].score, default=None)
    penalty = min(2, max(0, READY - throw.score + (loudest[0].score if loudest else 0)))
    for actor in side:
        bout = actor.sheet.bout
        bout.startled, bout.surprise, bout.loses_turn = False, penalty, throw.botch
    whose = "$target"
    if side[1:]:
        whose = "the party" if lookout.side == "party" else "the whole band"
    says = "keep a cool head"
    if throw.botch:
        says = f"gape in surprise, costing {whose} the round"
    elif penalty:
        says = f"start in surprise, costing {whose} {dice_text(penalty)} this round"
    stage.say(lookout, says, lookout, rolls + loudest[1] if loudest else rolls, not penalty)


def open_round(
    stage: UberStage, party: list[Fighter], foes: list[Fighter], *, is_first: bool
) -> None:
    """Anyone rolls who is set upon, and the party also when it is hunted by foes not yet seen."""
    if startled := [one for one in party if one.sheet.bout.startled]:
        roll_for(stage, startled, [])
    if startled := [foe for foe in foes if foe.sheet.bout.startled]:
        roll_for(stage, startled, party if stage.scene.sneaking else [])
    elif is_first and party and foes and not any(foe.mind.spotted for foe in foes):
        stealthy = all("stealth" in block_of(stage.library, foe).skills for foe in foes)
        roll_for(stage, party, foes if stealthy else [])
