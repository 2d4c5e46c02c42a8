"""Being Shaken, wounded, shut down and ejected; and being mended."""

from engine.effects.payloads import Harm
from engine.effects.terms import Element
from engine.rules.circumstances import is_earthed, sensitivities, total
from engine.rules.conditions import afflict, cure, drop, get_up
from engine.rules.display import counted
from engine.rules.luck import has_close_call
from engine.rules.mechanoids import body, checks, injury, links
from engine.rules.mechanoids.acing import Damage, successes
from engine.rules.mechanoids.build import build_of
from engine.rules.mechanoids.cards import JOKER
from engine.rules.mechanoids.injury import MOST_WOUNDS, Health
from engine.rules.mechanoids.sheet import PRONE, SHAKEN, Mech, MechStage
from engine.rules.outcomes import is_proof
from engine.world.commands import Prompt
from engine.world.events import Harmed, Modifiers

WEAKNESS = 4
_ALL_ARMOUR = 99
_RESTART = Prompt("restart", "Spend 1 Power to restart?", ("Try", "Wait"))
_WRECKS = ("be wrecked", "come apart", "go dark", "be scrap")


def health_of(stage: MechStage, actor: Mech) -> Health:
    sheet, kept = actor.sheet, build_of(stage.rules, actor.kind).healths
    key = stage.footing_on(actor), sheet.wounds, sheet.bennies, sheet.card >= JOKER
    health = kept.get(key)
    if health is None:
        vigor, shaken = body.unhurt(stage, actor, "vigor"), SHAKEN in actor.conditions
        health = Health(vigor, stage.has(actor, "painless"), sheet.wounds, shaken, sheet.bennies)
        stage.rules.memory.keep(kept, key, health)
    return health


def exposure(
    stage: MechStage, actor: Mech, damage: Damage, element: Element, *, area: bool
) -> Damage:
    """Damage as it meets one victim, with its weaknesses and immunities."""
    if element in stage.profile(actor).immune:
        return Damage((), (("Immune", 0),))
    more: Modifiers = tuple(
        ("Weakness", WEAKNESS * (1 + weak.double))
        for weak in sensitivities(stage, actor, element, area=area)
    )
    if is_earthed(stage, actor, element):
        more += (("Wet", 2),)
    return damage.plus(*more)


def resistance(stage: MechStage, actor: Mech, element: Element, piercing: int) -> int:
    seeps = element in ("acid", "poison")
    return body.toughness(stage, actor, _ALL_ARMOUR if seeps else piercing)


async def take_damage(
    stage: MechStage,
    actor: Mech,
    damage: Damage,
    toughness: int,
    cause: str = "",
    note: str = "",
    by: Mech | None = None,
) -> int:
    """Rolls it, and returns 1 for Shaken and one more for each wound that stays."""
    dealt, scores = damage.roll(stage.dice_of(by, "Damage"))
    if stage.watched:
        amount, against = f"{max(0, dealt)} damage", f"{note}Toughness {toughness}"
        rolls = (damage.shown(dealt, scores),)
        stage.report(Harmed(stage.who(actor), amount, "", against, cause, rolls))
    return await injure(stage, actor, successes(dealt, toughness)) if dealt >= toughness else 0


async def injure(stage: MechStage, actor: Mech, level: int) -> int:
    if not level or actor.status != "up":
        return 0
    sheet, before = actor.sheet, health_of(stage, actor)
    wounds = before.wounds_from(level)
    soaked = await _soak(stage, actor, wounds) if before.may_soak(level) else None
    after = before.hit(level, soaked)
    if after.out and has_close_call(stage, actor):
        return 0
    sheet.wounds = after.wounds if after.vigor.wild else 0
    if after.out or after.wounds > before.wounds:
        stage.ledger.harm(actor, (before.bears + 1 if after.out else after.wounds) - before.wounds)
        sheet.patched = False
    if after.out:
        await _incapacitate(stage, actor, after)
    elif stage.watched and after.wounds > before.wounds:
        stage.say(actor, f"be wounded ({after.wounds} of {MOST_WOUNDS})")
    if after.shaken:
        afflict(stage, actor, SHAKEN)
        sheet.turn.holding = False
        sheet.turn.actions, sheet.turn.denied = 0, "Shaken"
        sheet.turn.move = min(sheet.turn.move, (sheet.turn.pace + 1) // 2)
    else:
        cure(stage, actor, SHAKEN)
    return after.shaken + after.wounds - before.wounds


async def _soak(stage: MechStage, actor: Mech, wounds: int) -> int | None:
    if stage.is_played(actor):
        question = f"Spend a benny to soak {counted(wounds, 'wound')}?"
        if await stage.ask(actor, Prompt("soak", question, ("Soak", "Keep the benny"))):
            return None
    actor.sheet.bennies -= 1
    soaked, rolls = await checks.make(stage, actor, body.attribute(stage, actor, "vigor"))
    if stage.watched:
        these = counted(wounds, "wound")
        says = f"soak {soaked} of {these}" if soaked < wounds else f"soak {these}"
        says = says if soaked else f"fail to soak {these}"
        stage.say(actor, f"{says} with a benny", None, rolls, soaked > 0)
    return soaked


async def _incapacitate(stage: MechStage, actor: Mech, health: Health) -> None:
    if not health.vigor.wild:
        drop(stage, actor, stage.dice.choice(_WRECKS), dead=True)
    else:
        held, rolls = await checks.make(stage, actor, health.vigor_roll)
        if not health.rallied(held).out:
            stage.say(actor, "hold together somehow", None, rolls, success=True)
            return
        stage.say(actor, "take one wound too many", None, rolls)
        if not held and (actor.is_npc or stage.scene.lethal):
            eject(stage, actor)
        else:
            actor.sheet.crippled = not held
            drop(stage, actor, "shut down" if held else "shut down, too broken to restart")
    links.cut(stage, actor)


def eject(stage: MechStage, actor: Mech) -> None:
    """The body is lost, and the crystal lives to build another."""
    drop(stage, actor, "eject, a spark of crystal arcing away from the wreck", dead=True)


async def restart(stage: MechStage, actor: Mech) -> None:
    """A Master that is shut down spends its whole turn, and 1 Power, on a Vigor roll."""
    sheet = actor.sheet
    if sheet.crippled or not sheet.power or not actor.is_member:
        return
    if await stage.ask(actor, _RESTART):
        return
    sheet.power -= 1
    started, rolls = await checks.make(stage, actor, body.attribute(stage, actor, "vigor"))
    stage.say(actor, "restart" if started else "fail to restart", None, rolls, started > 0)
    if started:
        get_up(stage, actor)


def mend(stage: MechStage, actor: Mech, amount: int) -> None:
    sheet = actor.sheet
    if actor.status not in ("up", "down"):
        return
    if mended := min(amount, sheet.wounds):
        sheet.wounds -= mended
        stage.say(actor, f"mend {counted(mended, 'wound')}", success=True)
    if sheet.link and actor.status == "down":
        sheet.link.rounds = 1
    sheet.crippled = False
    get_up(stage, actor)


# The harm of shared content


async def suffer(stage: MechStage, actor: Mech, harm: Harm, cause: str, area: bool) -> int:
    if is_proof(stage, actor, harm):
        return 0
    if harm.exact:
        stage.say(actor, f"suffer from the {cause.lower()}")
        return await injure(stage, actor, max(0, harm.severity))
    return await take_damage(stage, actor, *_translate(stage, actor, harm, area), cause)


def likely_share(stage: MechStage, actor: Mech, harm: Harm) -> float:
    if is_proof(stage, actor, harm):
        return 0.0
    damage, toughness = _translate(stage, actor, harm, area=False)
    levels = {max(0, harm.severity): 1.0} if harm.exact else damage.odds(toughness)
    return injury.share_lost(health_of(stage, actor), levels)


async def fall(stage: MechStage, actor: Mech, feet: int) -> None:
    damage = Damage((6, 6), (("Height", feet // 15),))
    await take_damage(stage, actor, damage, body.toughness(stage, actor), "fall")
    afflict(stage, actor, PRONE)


def _translate(stage: MechStage, actor: Mech, harm: Harm, area: bool) -> tuple[Damage, int]:
    """Severity 1 is 2d6, and each step is 2. The mind resists with Spirit, and no armour."""
    damage = Damage((6, 6), (("Severity", 2 * harm.severity - 2),))
    if harm.track != "body":
        shielding = 2 * total(stage.modifiers(actor, "mental-armour"))
        return damage, 2 + body.chassis(stage, actor).attributes.spirit // 2 + shielding
    toughness = resistance(stage, actor, harm.element, _ALL_ARMOUR * harm.ignores_armour)
    return exposure(stage, actor, damage, harm.element, area=area), toughness
