"""Buying and selling."""

from functools import partial

from engine.entries.beings import Gear
from engine.play.matters.answer import Plain
from engine.play.view import Dilemma
from engine.rules.action import Action
from engine.rules.stage import Stage
from engine.story import clocks, spoils
from engine.story.prose import capitalised, region_of
from engine.world.events import Noted
from engine.world.matters import Visit
from engine.world.region import Town

RACKET = 2
RESALE = 3
"""A market pays this fraction of a thing's price, rounded down."""


def dear[S](stage: Stage[S], price: int) -> int:
    return price * (RACKET if clocks.has_come(stage, "racket") else 1)


def dilemma[S](stage: Stage[S], visit: Visit) -> Dilemma:
    title = (
        f"{capitalised(stage.library.country.market)}, {region_of(stage).towns[visit.town].name}"
    )
    return Dilemma(title, f"You have {spoils.money(stage, stage.world.story.purse)}.")


def answers[S](stage: Stage[S], visit: Visit) -> list[Action[S]]:
    town, gear = region_of(stage).towns[visit.town], stage.library.gear
    carried = [
        gear[item] for item, count in stage.leader.gear.items() if count >= gear[item].bundle
    ]
    return [
        *(_buy(stage, town, gear[item]) for item in town.stock),
        *(_sell(stage, one) for one in carried if one.price >= RESALE and _is_spare(stage, one)),
        Plain("leave", "Back", "", partial(setattr, visit, "at_market", False)),
    ]


def _buy[S](stage: Stage[S], town: Town, gear: Gear) -> Action[S]:
    price = dear(stage, gear.price)

    def buy() -> None:
        if gear.id not in stage.library.setting.supplies:
            town.stock.remove(gear.id)
        stage.say(stage.leader, f"buy: {spoils.take(stage, gear)}")
        stage.report(Noted(f"You buy: {gear.name}."))
        spoils.earn(stage, -price)

    name, why_not = f"Buy: {spoils.bundle_of(gear)}", spoils.cannot_pay(stage, price)
    return Plain(
        f"buy:{gear.id}",
        name,
        _about(stage, gear),
        buy,
        price=spoils.money(stage, price),
        why_not=why_not,
        appeal=-1,
    )


def _sell[S](stage: Stage[S], gear: Gear) -> Action[S]:
    leader, price = stage.leader, gear.price // RESALE

    def sell() -> None:
        stage.give(leader, gear.id, -gear.bundle)
        stage.say(leader, f"sell: {spoils.bundle_of(gear)}")
        spoils.earn(stage, price)

    name = f"Sell: {spoils.bundle_of(gear)}"
    return Plain(
        f"sell:{gear.id}",
        name,
        _about(stage, gear),
        sell,
        price=f"for {spoils.money(stage, price)}",
        appeal=-1,
    )


def _is_spare[S](stage: Stage[S], gear: Gear) -> bool:
    """Not the last of the hero's own kit, and not in use."""
    leader = stage.leader
    is_kit = gear.id in stage.creature(leader).gear
    is_needed = is_kit or stage.rules.describe_gear(leader, gear.id).value
    return not is_needed or leader.gear[gear.id] >= 2 * gear.bundle


def _about[S](stage: Stage[S], gear: Gear) -> str:
    numbers = stage.rules.describe_gear(stage.leader, gear.id).why
    return " ".join(filter(None, (gear.tactic or gear.text, numbers and f"({numbers})")))
