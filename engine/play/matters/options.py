"""An option of the content's, as something that the party can do."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from engine.effects.fortunes import Fortune
from engine.effects.terms import Check
from engine.entries.choices import Option
from engine.play.matters import fortunes
from engine.play.matters.answer import Answer, best_for, who_rolls
from engine.rules.stage import Stage
from engine.story import company
from engine.story.prose import fill, listed, relate
from engine.world.actors import Actor
from engine.world.events import Modifiers
from engine.world.story import Person


class Circumstances[S](NamedTuple):
    where: str
    """As it reads in someone's memory: 'near Ashby'."""
    person: Person | None = None
    thread: str = ""
    guards: Sequence[Actor[S]] = ()
    """If there are any, the keenest opposes each check."""
    edge: Callable[[Check], Modifiers] = lambda check: ()

    def words(self, stage: Stage[S], text: str) -> str:
        return fill(stage, text, person=self.person.name if self.person else "", thread=self.thread)


class Chosen[S](Answer[S]):
    """`before` is called once it is chosen, and `after` with whether it succeeded."""

    def __init__(
        self,
        stage: Stage[S],
        number: int,
        option: Option,
        circumstances: Circumstances[S],
        before: Callable[[], object],
        after: Callable[[bool], Awaitable[None]] | None = None,
    ) -> None:
        self._option, self._circumstances = option, circumstances
        self._before, self._after = before, after
        self.key, self.name = f"option:{number + 1}", circumstances.words(stage, option.text)
        self.motives, self.why_not = option.motives, fortunes.cannot_afford(stage, option.price)
        self._actor, self._against, rolling = stage.leader, self._opposition(stage), ""
        if option.check:
            edge = circumstances.edge(option.check)
            self._actor, self.odds = best_for(stage, option.check, self._against, edge)
            rolling = who_rolls(stage, self._actor, self.odds)
        won, lost = option.success.effects, option.failure.effects if option.check else ()
        self.price = _names(stage, (*option.price, *won), good=False)
        self.risk, gains = _names(stage, lost, good=False), _names(stage, won, good=True)
        self.describe(stage, rolling, gains and f"It may bring {gains}.")
        chance = self.odds.chance
        self.appeal = _worth(stage, option.price) + chance * _worth(stage, won)
        self.appeal += (1 - chance) * _worth(stage, lost)

    async def carry_out(self, stage: Stage[S]) -> None:
        option, how, actor, verdict = self._option, self._circumstances, self._actor, None
        # It is rolled while the matter still stands, as its odds were worked out.
        if option.check:
            edge = how.edge(option.check)
            verdict = await stage.rules.check(stage, actor, option.check, self._against, edge)
        self._before()
        is_success = not verdict or verdict.success
        if verdict:
            stage.say(actor, "succeed" if is_success else "fail", None, verdict.rolls, is_success)
        upshot = option.success if is_success else option.failure
        relate(stage, how.words(stage, upshot.text), "story" if is_success else "bad")
        company.judge_choice(stage, option.motives)
        await fortunes.befall(stage, option.price + upshot.effects, actor, how.person, how.where)
        if self._after and not stage.world.story.outcome:
            await self._after(is_success)

    def _opposition(self, stage: Stage[S]) -> int | tuple[Actor[S], Check]:
        option, guards = self._option, self._circumstances.guards
        if not (check := option.check) or not guards:
            return option.difficulty

        def ease(guard: Actor[S]) -> float:
            against = guard, option.against
            return round(stage.rules.check_odds(stage, stage.leader, check, against).chance, 6)

        return min(guards, key=ease), option.against


def _worth[S](stage: Stage[S], effects: Sequence[Fortune]) -> float:
    total = 0.0
    for fortune in effects:
        total += fortunes.worth(stage, fortune)
    return total


def _names[S](stage: Stage[S], effects: Sequence[Fortune], *, good: bool) -> str:
    chosen = (one for one in effects if (fortunes.worth(stage, one) >= 0) == good)
    return listed(list(dict.fromkeys(fortunes.named(stage, one) for one in chosen)))
