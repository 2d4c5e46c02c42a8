"""A settlement: rumours, rest, healing, companions, and the train."""

from functools import partial

from engine.dice.stream import Dice
from engine.entries.beings import Creature
from engine.play import overland
from engine.play.matters.answer import Answer, Plain, best_for, settle, who_rolls
from engine.play.matters.markets import dear
from engine.play.view import Dilemma
from engine.rules.action import Action
from engine.rules.stage import Stage
from engine.story import clocks, company, leads, people, spoils
from engine.story.leads import country_of
from engine.story.prose import capitalised, phrase, region_of, relate, span
from engine.world.matters import Visit
from engine.world.region import Town

MOST_RUMOURS, RUMOUR_HOURS = 2, 3
BED, HEALER, HEALER_HOURS, WAGE, FARE = 1, 4, 2, 9, 2


class _AskAround[S](Answer[S]):
    key, name, motives, risk = "rumours", "Ask around", ("curious",), "being noticed"

    def __init__(self, stage: Stage[S], town: Town) -> None:
        self._town, self.price = town, span(RUMOUR_HOURS)
        self._asker, self.odds = best_for(stage, "sway", 1)
        has_news = leads.unknown_sites(stage) or people.subject_of_gossip(stage)
        is_dry = town.rumours >= MOST_RUMOURS or not has_news
        self.why_not = "You have heard it all" if is_dry else clocks.too_long(stage, RUMOUR_HOURS)
        about = "You will hear of a site. Do well, and you learn someone's want or secret too."
        self.describe(stage, about, who_rolls(stage, self._asker, self.odds))
        self.appeal = self.odds.chance - 0.4 - 0.3 * town.rumours

    async def carry_out(self, stage: Stage[S]) -> None:
        self._town.rumours += 1
        verdict = await stage.rules.check(stage, self._asker, "sway", 1)
        stage.say(self._asker, "ask around", None, verdict.rolls, verdict.success)
        if not leads.hear_of_a_site(stage, "rumour") or verdict.success:
            people.gain_insight(stage)
        if not verdict.success:
            stage.world.story.warning += 1
            relate(stage, phrase(stage, "asked-too-much"), "bad")
        company.judge_choice(stage, self.motives)
        clocks.pass_time(stage, RUMOUR_HOURS)


def dilemma[S](stage: Stage[S], visit: Visit) -> Dilemma:
    town, purse = region_of(stage).towns[visit.town], stage.world.story.purse
    text = "The shutters are up, and nobody answers the door." if town.is_shut else town.quirk
    return Dilemma(town.name, f"{text}\n\nYou have {spoils.money(stage, purse)}.")


def answers[S](stage: Stage[S], visit: Visit) -> list[Action[S]]:
    town, names = region_of(stage).towns[visit.town], stage.library.country
    leave: Action[S] = Plain("leave", "Move on", "Back to the map.", partial(settle, stage, visit))
    if town.is_shut:
        return [leave]
    half_a_tick, hurt = stage.world.story.tick_hours // 2, 0.9 - company.weakest(stage)
    wares = ", ".join(stage.library.gear[item].name for item in town.stock)
    return [
        _AskAround(stage, town),
        _rest(stage, "inn", f"Rest at {names.inn}", BED, half_a_tick, hurt - 0.1),
        _rest(stage, "healer", f"Visit {names.healer}", HEALER, HEALER_HOURS, hurt - 0.05),
        Plain(
            "market",
            f"Go to {names.market}",
            capitalised(f"{wares}."),
            partial(setattr, visit, "at_market", True),
            appeal=-1,
        ),
        *(_hire(stage, hero) for hero in _for_hire(stage, visit.town)),
        *(
            _ride(stage, visit, other)
            for other in region_of(stage).towns
            if town.has_station and other.has_station and other is not town
        ),
        leave,
    ]


def _rest[S](
    stage: Stage[S], key: str, name: str, coin: int, hours: int, appeal: float
) -> Answer[S]:
    def rest() -> None:
        relate(stage, phrase(stage, key))
        company.mend(stage)
        _pay(stage, coin, hours)

    why_not = "" if company.needs_rest(stage) else "Nobody needs it"
    about = "It does all that a breather does, in less time."
    return _priced(
        stage, Plain(key, name, about, rest, why_not=why_not, appeal=appeal), coin, hours
    )


def _for_hire[S](stage: Stage[S], town: int) -> list[Creature]:
    """Each settlement has its own, whoever the hero is."""
    heroes = Dice(stage.world.options.seed, "for hire").shuffled(
        list(stage.library.heroes.values())
    )
    hero = heroes[town % len(heroes)]
    away = [*stage.world.options.fallen, *(actor.kind for actor in stage.world.actors)]
    return [] if hero.id in away else [hero]


def _hire[S](stage: Stage[S], hero: Creature) -> Answer[S]:
    def hire() -> None:
        company.join(stage, hero, stage.leader.cell)
        relate(stage, phrase(stage, "hired", person=hero.name), "good")
        _pay(stage, WAGE, 0)

    why_not = "The party is full" * (len(stage.members()) > company.MOST_COMPANIONS)
    name = f"Hire {hero.name}, {hero.calling}"
    return _priced(stage, Plain("hire", name, hero.text, hire, why_not=why_not, appeal=-1), WAGE, 0)


def _ride[S](stage: Stage[S], visit: Visit, to: Town) -> Answer[S]:
    """An hour a hex."""
    hours, train = (
        country_of(stage).grid.distance(region_of(stage).at, to.cell),
        stage.library.country.train,
    )

    def ride() -> None:
        settle(stage, visit)
        relate(stage, f"You take {train} to {to.name}.")
        _pay(stage, FARE, hours)
        overland.come_to(stage, to.cell)

    key, why_not = (
        f"train:{region_of(stage).towns.index(to) + 1}",
        "The line is blocked" * clocks.has_come(stage, "blockade"),
    )
    made: Plain[S] = Plain(
        key,
        f"Take {train} to {to.name}",
        "Far quicker than walking.",
        ride,
        why_not=why_not,
        appeal=-1,
    )
    return _priced(stage, made, FARE, hours)


def _priced[S](stage: Stage[S], answer: Answer[S], coin: int, hours: int) -> Answer[S]:
    coin = dear(stage, coin)
    answer.price = ", ".join([spoils.money(stage, coin), *[span(hours)] * bool(hours)])
    answer.why_not = (
        answer.why_not or spoils.cannot_pay(stage, coin) or clocks.too_long(stage, hours)
    )
    return answer


def _pay[S](stage: Stage[S], coin: int, hours: int) -> None:
    spoils.earn(stage, -dear(stage, coin))
    clocks.pass_time(stage, hours)
