"""Life Points, Lethal Wounds and Void Strain: losing them, and getting better."""

from engine.effects.payloads import Harm
from engine.effects.terms import Element
from engine.rules.aetherium import kit
from engine.rules.aetherium.outfit import outfit_of
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import Build, build_of
from engine.rules.circumstances import is_earthed, sensitivities, total
from engine.rules.conditions import drop, get_up
from engine.rules.display import armour_stops, counted
from engine.rules.luck import has_close_call
from engine.world.events import Harmed

SENSITIVE = 2
FEET_PER_DAMAGE = 6


def endurance(build: Build, sheet: Sheet) -> int:
    """The damage that would Crack it now."""
    return sheet.life + build.wound_limit + 1 - sheet.wounds


def vigour(build: Build, sheet: Sheet) -> float:
    body = endurance(build, sheet) / build.whole
    return min(body, 1 - sheet.strain / (build.strain_limit + 1)) if sheet.strain else body


def share(build: Build, sheet: Sheet, damage: int, strain: int) -> float:
    """How much of its whole strength a blow would take."""
    left = endurance(build, sheet)
    body = (damage if damage < left else left) / build.whole
    return min(1.0, body + strain / (build.strain_limit + 1)) if strain else body


def felt(stage: Ruin, actor: Bear, damage: int, element: Element, *, area: bool = False) -> int:
    """Damage as the victim's nature takes it, before any armour."""
    if element in stage.profile(actor).immune:
        return 0
    damage += is_earthed(stage, actor, element)
    for weakness in sensitivities(stage, actor, element, area=area):
        damage += damage if weakness.double else SENSITIVE
    return damage


def warded(stage: Ruin, actor: Bear, strain: int) -> int:
    if not strain or "mind" in stage.profile(actor).immune:
        return 0
    return max(0, strain - total(stage.modifiers(actor, "mental-armour")))


def translate(stage: Ruin, actor: Bear, harm: Harm, *, area: bool) -> tuple[int, int, int]:
    """A hazard's damage, what armour stops of it, and its Void Strain. Impacts are Crushing."""
    if harm.track != "body":
        strain = harm.severity if harm.exact else max(1, (harm.severity + 1) // 2)
        return 0, 0, warded(stage, actor, strain)
    damage = harm.severity if harm.exact else max(1, 2 + 3 * harm.severity // 2)
    damage, stopped = felt(stage, actor, damage, harm.element, area=area), 0
    if harm.element == "impact" and not harm.ignores_armour:
        pieces = outfit_of(stage, actor).guarding()
        stopped = min(damage, kit.reduction(build_of(stage, actor).husk, pieces, "Crushing"))
    return damage - stopped, stopped, 0


def suffer(stage: Ruin, actor: Bear, harm: Harm, cause: str, *, area: bool = False) -> int:
    damage, stopped, strain = translate(stage, actor, harm, area=area)
    if damage or stopped or strain:
        hurt(stage, actor, damage, strain, stopped=armour_stops(stopped), cause=cause)
    return damage + strain


def hurt(
    stage: Ruin,
    actor: Bear,
    damage: int,
    strain: int = 0,
    *,
    kind: str = "damage",
    stopped: str = "",
    cause: str = "",
) -> None:
    """Damage drains Life Points, and each point beyond them is a Lethal Wound."""
    build, sheet = build_of(stage, actor), actor.sheet
    harm = min(damage, endurance(build, sheet))
    is_telling = damage >= endurance(build, sheet) or sheet.strain + strain > build.strain_limit
    if is_telling and has_close_call(stage, actor):
        return
    if strain:
        harm += min(strain, max(0, build.strain_limit + 1 - sheet.strain))
    stage.ledger.harm(actor, harm)
    wounds = max(0, damage - sheet.life)
    sheet.life -= damage - wounds
    sheet.wounds = min(sheet.wounds + wounds, build.wound_limit + 1)
    is_cracked = sheet.wounds > build.wound_limit
    if stage.watched:
        taken = [f"{damage} {kind}"] * bool(damage) + [f"{strain} Void Strain"] * bool(strain)
        state = f"on {counted(sheet.wounds, 'Lethal Wound')}" if wounds and not is_cracked else ""
        stage.report(Harmed(stage.who(actor), " and ".join(taken), state, stopped, cause))
    if is_cracked:
        _fall(stage, actor, "be Cracked")
    if strain:
        _drain(stage, actor, strain)


def _drain(stage: Ruin, actor: Bear, strain: int) -> None:
    outfit, sheet = outfit_of(stage, actor), actor.sheet
    sheet.strain += strain
    sheet.stamina = min(sheet.stamina, outfit.most_stamina(sheet))
    sheet.arcana = min(sheet.arcana, outfit.most_arcana(sheet))
    if sheet.strain > outfit.build.valley_limit and (stage.scene.lethal or not actor.is_member):
        enter_the_valley(stage, actor)
    elif sheet.strain > outfit.build.strain_limit and actor.status == "up":
        _fall(stage, actor, "go Dormant")


def _fall(stage: Ruin, actor: Bear, says: str) -> None:
    actor.sheet.is_leaking = stage.scene.lethal and actor.is_member
    drop(stage, actor, says)


def enter_the_valley(stage: Ruin, actor: Bear) -> None:
    drop(stage, actor, "enter the Valley", dead=True)


def leak(stage: Ruin, actor: Bear) -> None:
    """In a fight to the death, a fallen bear takes 1 Void Strain each round."""
    if actor.sheet.is_leaking:
        rounds = build_of(stage, actor).valley_limit - actor.sheet.strain
        if 0 < rounds <= 3:
            stage.say(actor, f"be {counted(rounds, 'round')} from the Valley", success=False)
        _drain(stage, actor, 1)


def tend(stage: Ruin, actor: Bear) -> None:
    """After a fight, any friend who has stood its ground can stop a leak."""
    if any(not friend.mind.routed for friend in stage.standing(actor.side)):
        actor.sheet.is_leaking = False


def mend(stage: Ruin, actor: Bear, amount: int) -> None:
    """It goes to Lethal Wounds, then Void Strain, then Life Points. It always wakes the fallen."""
    build, sheet = build_of(stage, actor), actor.sheet
    wounds = min(amount, sheet.wounds)
    strain = min(amount - wounds, sheet.strain)
    sheet.wounds -= wounds
    life = max(0, min(amount - wounds - strain, build.life - sheet.wounds - sheet.life))
    sheet.strain = min(sheet.strain - strain, build.strain_limit)
    sheet.life, sheet.is_leaking = sheet.life + life, False
    parts = [counted(wounds, "Lethal Wound"), f"{strain} Void Strain", f"{life} LP"]
    if told := [part for part, n in zip(parts, (wounds, strain, life), strict=True) if n]:
        stage.say(actor, f"mend {' and '.join(told)}", success=True)
    get_up(stage, actor)


def rest(stage: Ruin, actor: Bear, *, by_the_book: bool) -> None:
    build, sheet = build_of(stage, actor), actor.sheet
    sheet.wounds = max(0, sheet.wounds - 1) if by_the_book else 0
    sheet.strain = min(max(0, sheet.strain - 1), build.strain_limit) if by_the_book else 0
    sheet.life, sheet.broken = build.life - sheet.wounds, []
    stage.refresh(actor)
