"""Harm with no attacker, and what a victim's nature adds to any harm."""

from engine.effects.payloads import Harm
from engine.effects.terms import Element, Track
from engine.rules.circumstances import is_earthed, named, sensitivities
from engine.rules.conditions import afflict
from engine.rules.uber import chart
from engine.rules.uber.build import block_of, build_of
from engine.rules.uber.checks import skill_pool
from engine.rules.uber.entries import Attribute, Effect
from engine.rules.uber.pool import Pool
from engine.rules.uber.sheet import Fighter, UberStage
from engine.rules.uber.wounds import body_of, inflict
from engine.world.events import Modifiers

VULNERABILITY = 2
FEET_PER_TWO_DICE = 5
_EFFECTS: dict[Element, Effect] = {"impact": "kinetic", "poison": "special"}
"""The other elements are energy."""
_RESISTS: dict[Track, Attribute] = {"body": "constitution", "mind": "wisdom", "pride": "charisma"}


def is_immune(stage: UberStage, actor: Fighter, element: Element, effect: Effect) -> bool:
    return ("mind" if effect == "mental" else element) in stage.profile(actor).immune


def weaknesses(stage: UberStage, actor: Fighter, element: Element, area: bool) -> Modifiers:
    found = sensitivities(stage, actor, element, area=area)
    return named(
        *(("Vulnerable", VULNERABILITY * (1 + one.double)) for one in found),
        ("In water", is_earthed(stage, actor, element)),
    )


def armour_against(stage: UberStage, actor: Fighter, effect: Effect) -> Modifiers:
    calm = stage.modifiers(actor, "mental-armour") if effect == "mental" else ()
    return named(("Armour", build_of(stage.library, actor).armour.against(effect)), *calm)


def _plan(
    stage: UberStage, actor: Fighter, harm: Harm, area: bool
) -> tuple[Pool, chart.Body] | None:
    """Each step of severity is two dice. Shocks are subdual, except to someone in water."""
    effect = _EFFECTS.get(harm.element, "energy") if harm.track == "body" else "mental"
    if is_immune(stage, actor, harm.element, effect):
        return None
    shock = harm.element == "electric" and not stage.field.is_wet(actor.cell)
    subdual = shock or effect == "mental"
    armour = () if harm.ignores_armour else armour_against(stage, actor, effect)
    parts = (
        ("Severity", max(1, 2 + 2 * harm.severity)),
        *weaknesses(stage, actor, harm.element, area),
        *((name, -amount) for name, amount in armour),
    )
    body = body_of(stage, actor, "subdual" if subdual else "lethal", effect, _RESISTS[harm.track])
    return Pool("Damage", parts), body


async def harm(stage: UberStage, actor: Fighter, harm: Harm, cause: str, area: bool) -> int:
    """Exact harm takes half its dice as successes. Gives the level that was read on the chart."""
    plan = _plan(stage, actor, harm, area)
    if not plan:
        return 0
    dice, body = plan
    throw, rolls = (None, ()) if harm.exact else dice.roll(stage)
    successes = throw.score if throw else dice.size // 2
    await inflict(stage, actor, body, successes, cause, rolls)
    return chart.level_of(successes, body.attribute)


def likely_share(stage: UberStage, actor: Fighter, harm: Harm) -> float:
    plan = _plan(stage, actor, harm, area=True)
    if not plan:
        return 0.0
    dice, body = plan
    if harm.exact:
        return body.share_lost(chart.level_of(dice.size // 2, body.attribute))
    return chart.prospect(dice.size, body).share


async def fall(stage: UberStage, actor: Fighter, feet: int) -> None:
    """Protection is no help. Every two successes at Breakfall take a level from the result."""
    throw, rolls = Pool("Fall", (("Height", 2 * (feet // FEET_PER_TWO_DICE)),)).roll(stage)
    softened = 0
    if "breakfall" in block_of(stage.library, actor).skills:
        landing, shown = skill_pool(stage, actor, "breakfall").roll(stage, actor)
        rolls, softened = rolls + shown, landing.score // 2
    await inflict(stage, actor, body_of(stage, actor), throw.score, "fall", rolls, softened)
    afflict(stage, actor, "prone")
