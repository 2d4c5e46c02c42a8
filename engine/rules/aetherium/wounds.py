"""Life Points, Lethal Wounds and Void Strain: losing them, and getting better."""

from engine.effects.payloads import Harm
from engine.effects.terms import Element
from engine.rules.aetherium import kit, stats
from engine.rules.aetherium.entries import Husk
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import husk_of
from engine.rules.circumstances import is_earthed, sensitivities, total
from engine.rules.conditions import drop, get_up
from engine.rules.display import armour_stops, counted
from engine.world.events import Harmed

SENSITIVE = 2
FEET_PER_DAMAGE = 6


def endurance(husk: Husk, sheet: Sheet) -> int:
    """The damage that would Crack it now."""
    return sheet.life + stats.wound_limit(husk) + 1 - sheet.wounds


def whole(husk: Husk) -> int:
    return stats.full_life(husk) + stats.wound_limit(husk) + 1


def vigour(husk: Husk, sheet: Sheet) -> float:
    return min(
        endurance(husk, sheet) / whole(husk), 1 - sheet.strain / (stats.strain_limit(husk) + 1)
    )


def share(husk: Husk, sheet: Sheet, damage: int, strain: int) -> float:
    """How much of its whole strength a blow would take."""
    body = min(damage, endurance(husk, sheet)) / whole(husk)
    return min(1.0, body + strain / (stats.strain_limit(husk) + 1))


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
        pieces = kit.guarding(stage, actor)
        stopped = min(damage, kit.reduction(husk_of(stage, actor), pieces, "Crushing"))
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
    husk, sheet = husk_of(stage, actor), actor.sheet
    stage.ledger.harm(actor, min(damage, endurance(husk, sheet)))
    wounds = max(0, damage - sheet.life)
    sheet.life = max(0, sheet.life - damage)
    sheet.wounds = min(sheet.wounds + wounds, stats.wound_limit(husk) + 1)
    is_cracked = sheet.wounds > stats.wound_limit(husk)
    taken = [f"{damage} {kind}"] * bool(damage) + [f"{strain} Void Strain"] * bool(strain)
    state = f"on {counted(sheet.wounds, 'Lethal Wound')}" if wounds and not is_cracked else ""
    stage.report(Harmed(stage.who(actor), " and ".join(taken), state, stopped, cause))
    if is_cracked:
        drop(stage, actor, "be Cracked")
    if strain:
        _drain(stage, actor, strain)


def _drain(stage: Ruin, actor: Bear, strain: int) -> None:
    husk, sheet = husk_of(stage, actor), actor.sheet
    sheet.strain += strain
    sheet.stamina = min(sheet.stamina, stats.most_stamina(stage, actor))
    sheet.arcana = min(sheet.arcana, stats.most_arcana(stage, actor))
    if sheet.strain > stats.valley_limit(husk) and (stage.scene.lethal or not actor.is_member):
        enter_the_valley(stage, actor)
    elif sheet.strain > stats.strain_limit(husk) and actor.status == "up":
        drop(stage, actor, "go Dormant")


def enter_the_valley(stage: Ruin, actor: Bear) -> None:
    drop(stage, actor, "enter the Valley", dead=True)


def leak(stage: Ruin, actor: Bear) -> None:
    """In a fight to the death, a fallen bear takes 1 Void Strain each round."""
    if stage.scene.lethal and stage.scene.fight and actor.is_member:
        rounds = stats.valley_limit(husk_of(stage, actor)) - actor.sheet.strain
        if 0 < rounds <= 3:
            stage.say(actor, f"be {counted(rounds, 'round')} from the Valley", success=False)
        _drain(stage, actor, 1)


def mend(stage: Ruin, actor: Bear, amount: int) -> None:
    """It goes to Lethal Wounds, then Void Strain, then Life Points. It always wakes the fallen."""
    husk, sheet = husk_of(stage, actor), actor.sheet
    wounds = min(amount, sheet.wounds)
    strain = min(amount - wounds, sheet.strain)
    sheet.wounds -= wounds
    life = max(0, min(amount - wounds - strain, stats.full_life(husk) - sheet.wounds - sheet.life))
    sheet.strain = min(sheet.strain - strain, stats.strain_limit(husk))
    sheet.life += life
    parts = [counted(wounds, "Lethal Wound"), f"{strain} Void Strain", f"{life} LP"]
    if told := [part for part, n in zip(parts, (wounds, strain, life), strict=True) if n]:
        stage.say(actor, f"mend {' and '.join(told)}", success=True)
    get_up(stage, actor)


def rest(stage: Ruin, actor: Bear, *, by_the_book: bool) -> None:
    husk, sheet = husk_of(stage, actor), actor.sheet
    sheet.wounds = max(0, sheet.wounds - 1) if by_the_book else 0
    sheet.strain = min(max(0, sheet.strain - 1), stats.strain_limit(husk)) if by_the_book else 0
    sheet.life, sheet.broken = stats.full_life(husk) - sheet.wounds, []
