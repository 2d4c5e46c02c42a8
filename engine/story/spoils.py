"""The party's purse, and things gained and lost off the map."""

from engine.entries.beings import Gear
from engine.rules.display import counted
from engine.rules.stage import Stage
from engine.story.prose import capitalised, relate
from engine.world.actors import Actor


def money[S](stage: Stage[S], amount: int) -> str:
    return counted(amount, *stage.library.country.coin)


def cannot_pay[S](stage: Stage[S], amount: int) -> str:
    purse = stage.world.story.purse
    return f"You have {money(stage, purse)}" if purse < amount else ""


def earn[S](stage: Stage[S], amount: int) -> None:
    """A negative amount is paid, as far as the purse goes."""
    story = stage.world.story
    amount = max(amount, -story.purse)
    story.purse += amount
    if amount:
        words = f"You {'gain' if amount > 0 else 'part with'} {money(stage, abs(amount))}"
        stage.tell(f"{words}, and have {story.purse}.", "good" if amount > 0 else "plain")


def take[S](stage: Stage[S], gear: Gear) -> str:
    """Gives the player's actor a bundle of something, and returns its name."""
    stage.give(stage.leader, gear.id, gear.bundle)
    if gear.comes_with:
        stage.give(stage.leader, gear.comes_with, stage.library.gear[gear.comes_with].bundle)
    return bundle_of(gear)


def bundle_of(gear: Gear) -> str:
    return gear.name + f" ×{gear.bundle}" * (gear.bundle > 1)


def find[S](stage: Stage[S], gear: Gear) -> None:
    relate(stage, f"You come away with: {take(stage, gear)}.", "good")
    if gear.tactic:
        stage.tell(f"{capitalised(gear.name)}: {gear.tactic.rstrip('.')}.", "hint")


def windfall[S](stage: Stage[S], *, tactical: bool) -> Gear:
    gear = stage.library.gear
    finds = [one for one in gear.values() if one.tactic and tactical]
    return stage.dice.choice(finds or [gear[item] for item in stage.library.setting.supplies])


def expendables[S](stage: Stage[S]) -> list[tuple[Actor[S], str]]:
    gear = stage.library.gear
    return [(one, item) for one in stage.members() for item in one.gear if gear[item].power]


def lose_something[S](stage: Stage[S]) -> None:
    if carried := expendables(stage):
        owner, item = stage.dice.choice(carried)
        stage.give(owner, item, -1)
        stage.tell(f"Gone: {owner.name}'s {stage.library.gear[item].name}.", "bad")
