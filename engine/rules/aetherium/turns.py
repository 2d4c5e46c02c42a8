"""Initiative, and what comes back at the start of a turn and the end of a fight."""

from engine.rules.aetherium import moving, wounds
from engine.rules.aetherium.checks import D6, throw
from engine.rules.aetherium.outfit import Outfit, outfit_of
from engine.rules.aetherium.sheet import Bear, Ruin, Turn
from engine.rules.aetherium.stats import catalogue
from engine.rules.conditions import afflict, lift
from engine.rules.openings import best_opening
from engine.rules.stance import stance_of, worth_if_allowed


def surprise(stage: Ruin, actor: Bear) -> None:
    afflict(stage, actor, "surprised", quietly=True)


def turn_order(stage: Ruin, fighters: list[Bear]) -> list[Bear]:
    """DEX is rolled once for the fight. Ties go to SKL, then to heroes, and then by lot."""
    builds = catalogue(stage.library).builds

    def place(actor: Bear) -> tuple[bool, int, int, bool, float]:
        husk, sheet = builds[actor.kind].husk, actor.sheet
        if sheet.initiative is None:
            sheet.initiative = D6.score(throw(stage, actor, "Initiative", husk.score("DEX")))
            sheet.lot = stage.dice.fraction()
        is_late = "surprised" in actor.conditions
        return is_late, -sheet.initiative, -husk.score("SKL"), actor.is_npc, sheet.lot

    return sorted(fighters, key=place)


def begin_turn(stage: Ruin, actor: Bear) -> None:
    sheet, last = actor.sheet, actor.sheet.turn
    for other in stage.world.actors if "setup" in last.repeats else ():
        if (setup := other.conditions.get("set-up")) and setup.source == actor.id:
            lift(stage, other, "set-up")
    if actor.status == "down":
        wounds.leak(stage, actor)
    if "surprised" in actor.conditions:
        lift(stage, actor, "surprised")
    outfit = outfit_of(stage, actor)
    sheet.stamina = min(sheet.stamina + outfit.stamina_regained, outfit.most_stamina(sheet))
    sheet.arcana = min(sheet.arcana + outfit.arcana_regained, outfit.most_arcana(sheet))
    sheet.turn = _fresh_turn(stage, actor, outfit)
    if last.dodged:
        # Or two Strikers could dodge each other for ever.
        sheet.turn.repeats["rapid-dodge"] = last.repeats["rapid-dodge"]


def end_turn(actor: Bear) -> None:
    turn = actor.sheet.turn
    turn.hexes, turn.doubled, turn.locked_by = 0, 0, []


def stand_down(stage: Ruin, actor: Bear) -> None:
    """Life Points are counted afresh for each battle."""
    sheet = actor.sheet
    if actor.conditions:
        lift(stage, actor, "surprised", "set-up")
    if sheet.is_leaking:
        wounds.tend(stage, actor)
    outfit = outfit_of(stage, actor)
    sheet.life = max(0, outfit.build.life - sheet.wounds)
    sheet.stamina, sheet.arcana = outfit.most_stamina(sheet), outfit.most_arcana(sheet)
    sheet.initiative, sheet.turn = None, _fresh_turn(stage, actor, outfit)


def is_spent(stage: Ruin, actor: Bear) -> bool:
    """Arcana keeps a turn open only while there is some use for it."""
    if actor.sheet.stamina > 0 or moving.hexes_left(actor):
        return False
    stance, opening = stance_of(stage, actor), best_opening(stage, actor)
    return not (
        any(action.gain(stage, actor, opening) > 0 for action in stance.preparations)
        or any(action.targets(stage, actor) for action in stance.deeds)
        or any(
            worth_if_allowed(stage, actor, action, cell, actor.cell) > 0
            for action in stance.others
            for cell in action.leads(stage, actor)
        )
    )


def _fresh_turn(stage: Ruin, actor: Bear, outfit: Outfit) -> Turn:
    flags = stage.profiles[actor.id].flags
    return Turn(
        repeats={"attack": 1} if "one-attack-less" in flags else {},
        pace=outfit.pace,
        move_cost=min(2, outfit.most_stamina(actor.sheet)) if outfit.is_laden else 1,
        one_move_only="no-sprint" in flags,
    )
