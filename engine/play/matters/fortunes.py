"""What each fortune does, what the menu calls it, and what it is worth."""

from collections.abc import Sequence

from engine.director import tension
from engine.effects.fortunes import (
    Alarm,
    Coin,
    Delay,
    Find,
    Fortune,
    Insight,
    Lead,
    Loss,
    Regard,
    Survey,
    Waylay,
)
from engine.effects.payloads import Harm, Heal
from engine.play import arrivals, objectives, overland
from engine.rules.alarm import raise_alarm
from engine.rules.stage import Stage
from engine.story import clocks, company, leads, people, spoils
from engine.story.prose import span
from engine.world.actors import Actor
from engine.world.story import Person

_SURVEYED_HEXES, _SURVEYED_PACES = 5, 12
_CONSOLATION = 1
"""Coin, in place of news when there is none left to learn."""


def named[S](stage: Stage[S], fortune: Fortune) -> str:
    match fortune:
        case Coin(amount=amount):
            return spoils.money(stage, abs(amount))
        case Delay(hours=hours):
            return span(abs(hours)) + " saved" * (hours < 0)
        case Alarm(amount=amount) if stage.world.story.phase == "region":
            return "word getting ahead" if amount > 0 else "a quiet arrival"
        case Alarm(amount=amount):
            return f"alarm {amount:+}".replace("-", "−")
        case Find(tactical=tactical):
            return "a rare find" if tactical else "supplies"
        case Regard(amount=amount):
            return "goodwill" if amount > 0 else "ill will"
    names = {Harm: "a wound", Heal: "healing", Loss: "some kit", Lead: "a lead", Waylay: "a fight"}
    return (names | {Insight: "leverage", Survey: "the lie of the land"})[type(fortune)]


def worth[S](stage: Stage[S], fortune: Fortune) -> float:
    """Roughly, in shares of a site's objective."""
    match fortune:
        case Coin(amount=amount):
            return 0.03 * amount
        case Delay(hours=hours):
            return -0.4 * hours / stage.world.story.tick_hours
        case Alarm(amount=amount):
            return -0.12 * amount
        case Find(tactical=tactical):
            return 0.2 if tactical else 0.07
        case Regard(amount=amount):
            return 0.08 * amount
        case Harm(severity=severity):
            return -0.07 * (severity + 2)
        case Heal():
            return 0.4 * (1 - company.health(stage))
    return {Loss: -0.06, Lead: 0.04, Waylay: -0.35, Insight: 0.08, Survey: 0.02}[type(fortune)]


def cannot_afford[S](stage: Stage[S], price: Sequence[Fortune]) -> str:
    for fortune in price:
        if isinstance(fortune, Coin) and (why := spoils.cannot_pay(stage, -fortune.amount)):
            return why
        if isinstance(fortune, Delay) and (why := clocks.too_long(stage, fortune.hours)):
            return why
        if isinstance(fortune, Delay) and _is_pressed(stage):
            return "There is no time"
        if isinstance(fortune, Loss) and not spoils.expendables(stage):
            return "You have nothing to spare"
    return ""


def _is_pressed[S](stage: Stage[S]) -> bool:
    return stage.world.story.phase == "scene" and objectives.rounds_left(stage) is not None


async def befall[S](
    stage: Stage[S], fortunes: Sequence[Fortune], actor: Actor[S], person: Person | None, where: str
) -> None:
    """`where` goes into the person's memory of it."""
    story = stage.world.story
    for fortune in sorted(fortunes, key=lambda one: isinstance(one, Waylay)):
        if story.outcome:
            return
        match fortune:
            case Harm():
                await _hurt(stage, actor, fortune)
            case Heal(amount=amount):
                for member in stage.members():
                    stage.rules.heal(stage, member, amount)
            case Coin(amount=amount):
                spoils.earn(stage, amount)
            case Delay(hours=hours) if not _is_pressed(stage):
                stage.tell(f"It {'saves' if hours < 0 else 'costs'} you {span(abs(hours))}.")
                clocks.pass_time(stage, hours)
            case Alarm(amount=amount):
                _alarm(stage, amount)
            case Find(tactical=tactical):
                spoils.find(stage, spoils.windfall(stage, tactical=tactical))
            case Loss():
                spoils.lose_something(stage)
            case Lead() | Insight():
                _learn(stage, is_lead=isinstance(fortune, Lead))
            case Survey():
                _survey(stage)
            case Regard(amount=amount) if person:
                memory = "was helped by you" if amount > 0 else "was crossed by you"
                people.remember(stage, person, f"{memory} {where}", amount)
                feels = "is grateful" if amount > 0 else "will not forget that"
                stage.tell(f"{person.name} {feels}.", "good" if amount > 0 else "bad")
            case Waylay(wild=wild):
                await _waylay(stage, actor, person, wild=wild)


async def _hurt[S](stage: Stage[S], actor: Actor[S], harm: Harm) -> None:
    """A mishap can wound badly, but it does not kill, and the party helps its own up."""
    was_lethal, stage.scene.lethal = stage.scene.lethal, False
    await stage.rules.harm(stage, actor, harm, "mishap", False)
    stage.scene.lethal = was_lethal
    if actor.status == "down":
        stage.rules.stabilise(actor)
    company.raise_the_fallen(stage)


def _alarm[S](stage: Stage[S], amount: int) -> None:
    story = stage.world.story
    tension.stir(stage, 0.1 * max(0, amount))
    if story.phase == "scene":
        raise_alarm(stage, amount)
    elif amount > 0:
        story.warning += amount
        stage.tell("Word of you will reach the next site first.", "bad")
    else:
        story.warning = 0
        stage.tell("Nobody at the next site will be expecting you.", "good")


def _learn[S](stage: Stage[S], *, is_lead: bool) -> None:
    if not ((is_lead and leads.hear_of_a_site(stage)) or people.gain_insight(stage)):
        stage.tell("It is nothing that you did not know, but someone will pay to hear it.")
        spoils.earn(stage, _CONSOLATION)


def _survey[S](stage: Stage[S]) -> None:
    if stage.world.story.phase == "scene":
        near = stage.field.paths.field(stage.leader.cell)
        cells = (cell for cell in stage.grid.cells if near[cell] <= _SURVEYED_PACES)
        stage.field.remember(
            n for c in cells for n in stage.grid.disc(c, 1) if n in stage.grid.inside
        )
    else:
        overland.look_round(stage, reach=_SURVEYED_HEXES)
    stage.tell("Your map grows.", "good")


async def _waylay[S](
    stage: Stage[S], actor: Actor[S], person: Person | None, *, wild: bool
) -> None:
    """Each roadside scene happens once. After that, the trouble is a scuffle."""
    story, situations = stage.world.story, stage.library.situations
    for number, site in enumerate(story.chapters if story.phase == "region" else ()):
        if site.kind == "road" and not site.is_closed and situations[site.situation].wild == wild:
            is_leader = person and person.regard < 0 and not wild
            story.matters = []
            arrivals.enter(stage, number, led_by=person.name if person and is_leader else "")
            return
    stage.tell("There is a short, ugly scuffle.", "bad")
    await _hurt(stage, actor, Harm())
