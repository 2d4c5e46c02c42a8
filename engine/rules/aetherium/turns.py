"""Initiative, and what comes back at the start of a turn and the end of a fight."""

from engine.rules.aetherium import budget, kit, moving, stats, wounds
from engine.rules.aetherium.checks import D6
from engine.rules.aetherium.feats import Feat
from engine.rules.aetherium.sheet import Bear, Ruin, Turn
from engine.rules.aetherium.stats import husk_of
from engine.rules.circumstances import pace
from engine.rules.conditions import afflict, cure, lift
from engine.rules.repertoire import repertoire


def surprise(stage: Ruin, actor: Bear) -> None:
    afflict(stage, actor, "surprised", quietly=True)


def turn_order(stage: Ruin, fighters: list[Bear]) -> list[Bear]:
    """DEX is rolled once for the fight. Ties go to SKL, and then to the party."""

    def place(actor: Bear) -> tuple[bool, int, int, bool]:
        husk, sheet = husk_of(stage, actor), actor.sheet
        if sheet.initiative is None:
            dice = stage.dice_of(actor, "Initiative")
            sheet.initiative = D6.score(D6.roll(dice, husk.score("DEX")))
        is_late = "surprised" in actor.conditions
        return is_late, -sheet.initiative, -husk.score("SKL"), actor.side != "party"

    return sorted(fighters, key=place)


def begin_turn(stage: Ruin, actor: Bear) -> None:
    for other in stage.world.actors:
        if (setup := other.conditions.get("set-up")) and setup.source == actor.id:
            cure(stage, other, "set-up", quietly=True)
    if actor.status == "down":
        wounds.leak(stage, actor)
    cure(stage, actor, "surprised", quietly=True)
    sheet = actor.sheet
    sheet.stamina += budget.recovery(stage, actor, "SP")
    sheet.stamina = min(sheet.stamina, stats.most_stamina(stage, actor))
    sheet.arcana += budget.recovery(stage, actor, "AP")
    sheet.arcana = min(sheet.arcana, stats.most_arcana(stage, actor))
    last, sheet.turn = sheet.turn, _fresh_turn(stage, actor)
    if last.dodged:
        # Or two Strikers could dodge each other for ever.
        sheet.turn.repeats["rapid-dodge"] = last.repeats["rapid-dodge"]


def end_turn(actor: Bear) -> None:
    turn = actor.sheet.turn
    turn.hexes, turn.doubled, turn.locked_by = 0, 0, []


def stand_down(stage: Ruin, actor: Bear) -> None:
    """Life Points are counted afresh for each battle."""
    sheet = actor.sheet
    lift(stage, actor, "surprised", "set-up")
    sheet.life = max(0, stats.full_life(husk_of(stage, actor)) - sheet.wounds)
    sheet.stamina, sheet.arcana = stats.most_stamina(stage, actor), stats.most_arcana(stage, actor)
    sheet.initiative, sheet.turn = None, _fresh_turn(stage, actor)


def is_spent(stage: Ruin, actor: Bear) -> bool:
    """Arcana keeps a turn open only while there is some use for it."""
    if actor.sheet.stamina > 0 or moving.hexes_left(actor):
        return False
    return not any(
        not isinstance(action, Feat) or action.worth(stage, actor, cell, actor.cell) > 0
        for action in repertoire(stage, actor).values()
        if (isinstance(action, Feat) or action.is_hostile) and not action.barred(stage, actor)
        for cell in action.targets(stage, actor)
    )


def _fresh_turn(stage: Ruin, actor: Bear) -> Turn:
    husk = husk_of(stage, actor)
    is_laden = any(kit.is_burden(husk, armour) for armour in kit.worn(stage, actor))
    return Turn(
        repeats={"attack": 1} if stage.has(actor, "one-attack-less") else {},
        pace=pace(stage, actor, stats.move(husk)),
        move_cost=min(1 + is_laden, stats.most_stamina(stage, actor)),
        one_move_only=stage.has(actor, "no-sprint"),
    )
