"""What effects are likely to do, so that minds can use content that no code knows about."""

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
from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.rules.outcomes import burst, is_proof
from engine.rules.stage import Stage
from engine.world.actors import Actor

FRIENDLY_FIRE = 2.0
"""Harm to a friend counts this many times the same harm to a foe."""
_RAISED = 0.7
_HELPER = 0.6


def appraise[S](
    stage: Stage[S],
    user: Actor[S],
    effects: tuple[Payload, ...],
    cell: Cell,
    target: Actor[S] | None,
) -> float:
    """The gain to the user's side, in shares of a creature's strength."""
    gain = 0.0
    for effect in effects:
        match effect:
            case Burst():
                for victim in stage.within(burst(stage, cell, effect.radius)):
                    gain += appraise(stage, user, effect.effects, victim.cell, victim)
            case Paint():
                toll = stage.library.terrain[effect.terrain].on_enter
                for victim in stage.within(burst(stage, cell, effect.radius)) if toll else ():
                    gain += signed(user, victim, loss(stage, toll, victim))
            case Summon():
                gain += 0.0 if user.summoned else _HELPER * effect.count
            case Save() if target and target.status == "up" and _spills(effect):
                failed = appraise(stage, user, effect.failure, cell, target)
                gain += _chance_to_fail(stage, target, effect) * failed
            case _ if target:
                gain += signed(user, target, loss(stage, (effect,), target))
    return gain


def signed[S](user: Actor[S], target: Actor[S], lost: float) -> float:
    """What a target's loss, which may be negative, gains for the user."""
    if target.side != user.side:
        return lost
    return -lost * FRIENDLY_FIRE if lost > 0 else -lost


def _spills(save: Save) -> bool:
    """Failing it does something to more than the one who fails."""
    return any(isinstance(effect, Burst | Paint | Summon) for effect in save.failure)


def reach_of(library: Library, effects: tuple[Payload, ...]) -> int | None:
    """How far round their target some effects do what `appraise` counts; None if not at all."""
    radii = [0 for effect in effects if not isinstance(effect, Burst | Paint | Noise | Push)]
    radii += [effect.radius for effect in effects if isinstance(effect, Burst)]
    saves = (effect for effect in effects if isinstance(effect, Save))
    radii += [reach_of(library, save.failure) or 0 for save in saves]
    paints = (effect for effect in effects if isinstance(effect, Paint))
    radii += [paint.radius for paint in paints if library.terrain[paint.terrain].on_enter]
    return max(radii, default=None)


def loss[S](stage: Stage[S], effects: tuple[Payload, ...], target: Actor[S]) -> float:
    """The share of its strength that the target is likely to lose."""
    if not effects:
        return 0.0
    rules, key = stage.rules, (effects, stage.plight(target))
    lost = rules.losses.get(key)
    if lost is None:
        lost = rules.memory.keep(rules.losses, key, _loss(stage, effects, target))
    return lost


def _loss[S](stage: Stage[S], effects: tuple[Payload, ...], target: Actor[S]) -> float:
    conditions = stage.library.conditions
    lost = 0.0
    for effect in effects:
        match effect:
            case Heal() if target.summoned:
                pass  # Healing is kept for those who will still be here after the fight.
            case Heal() if target.status == "down":
                lost -= _RAISED
            case Heal():
                hurt = 1 - stage.rules.vigour(target)
                lost -= min(hurt, effect.amount * stage.rules.healing_step) * 2 * hurt * hurt
            case Cure():
                for name in effect.conditions:
                    lost -= conditions[name].burden if name in target.conditions else 0.0
            case _ if target.status != "up" or is_proof(stage, target, effect):
                pass
            case Harm():
                lost += stage.rules.likely_harm(stage, target, effect)
            case Afflict() if effect.condition not in target.conditions:
                burden = conditions[effect.condition].burden
                # A boon is kept for when it is needed.
                lost += burden if burden > 0 else burden * (1 - stage.rules.vigour(target))
            case Save():
                lost += _chance_to_fail(stage, target, effect) * loss(stage, effect.failure, target)
    return lost


def _chance_to_fail[S](stage: Stage[S], target: Actor[S], save: Save) -> float:
    return 1 - stage.rules.check_odds(stage, target, save.check, save.difficulty).chance
