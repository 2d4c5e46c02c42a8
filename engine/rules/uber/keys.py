"""The keys under which sums are kept. A rule that reads more of a sheet must add it here."""

from collections.abc import Hashable

from engine.hexes.grid import Cell
from engine.rules.uber import modifiers
from engine.rules.uber.build import build_of
from engine.rules.uber.sheet import Fighter, UberStage


def plight(stage: UberStage, actor: Fighter) -> Hashable:
    sheet, bout = actor.sheet, actor.sheet.bout
    return (
        sheet.wound,
        sheet.treated,
        sheet.senseless,
        sheet.hero_points,
        bout.absorbed,
        bout.surprise,
        bout.is_pressed,
        stage.scene.fight is None,
    )


def poise(stage: UberStage, actor: Fighter) -> Hashable:
    sheet = actor.sheet
    turn, bout = sheet.turn, sheet.bout
    return sheet.wound, bout.drained, turn.push + turn.sacrifice - sheet.guard.owed - bout.surprise


def footing(stage: UberStage, actor: Fighter) -> Hashable:
    sheet, turn = actor.sheet, actor.sheet.turn
    treats_itself = stage.profiles[actor.id].powers or build_of(stage.library, actor).has_tonic
    return (
        sheet.wound,
        sheet.bout.drained,
        sheet.bout.surprise,
        sheet.guard.owed,
        turn.push,
        turn.sacrifice,
        turn.move > 0,
        turn.action and (turn.moved > 0, turn.run is None, turn.aimed, sheet.bout.is_pressed),
        plight(stage, actor) if treats_itself else None,
    )


def posture(victim: Fighter) -> Hashable:
    """What on its sheet decides how it defends itself, and what a hit does to it."""
    sheet = victim.sheet
    bout, guard = sheet.bout, sheet.guard
    return (
        sheet.wound,
        sheet.hero_points,
        sheet.hero_points > 1 and bout.is_pressed,
        bout.absorbed,
        bout.drained,
        bout.surprise,
        guard.dodge,
        guard.parry,
        guard.owed,
        victim.mind.alert,
    )


def aspect(stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell) -> Hashable:
    return posture(victim), modifiers.circumstances(stage, actor, victim, origin)
