"""What to do with someone who was in charge, and has been beaten."""

from engine.play.matters.answer import Answer, Plain, best_for, settle, who_rolls
from engine.play.view import Dilemma
from engine.rules.action import Action
from engine.rules.stage import Stage
from engine.story import clocks, company, leads, people, spoils
from engine.story.prose import chapter_of, phrase, relate, span
from engine.world.matters import Captive

BOUNTY, ESCORT_HOURS = 4, 6
MERCY = 3
"""It outweighs the beating."""


class _Question[S](Answer[S]):
    key, name, motives, risk = "question", "Question them, hard", ("ruthless",), "an escape"

    def __init__(self, stage: Stage[S], captive: Captive) -> None:
        self._captive, self._listener = captive, stage.roster.by_id[captive.actor]
        self._asker, self.odds = best_for(stage, "menace", (self._listener, "nerve"))
        about = "It may bring a lead and leverage. One who escapes will be back."
        self.describe(stage, about, who_rolls(stage, self._asker, self.odds))
        self.appeal = 0.3 * self.odds.chance - 0.1

    async def carry_out(self, stage: Stage[S]) -> None:
        person, listener = stage.world.story.people[self._captive.person], self._listener
        settle(stage, self._captive)
        verdict = await stage.rules.check(stage, self._asker, "menace", (listener, "nerve"))
        stage.say(self._asker, f"question {person.name}", None, verdict.rolls, verdict.success)
        table = "captive-talks" if verdict.success else "captive-escapes"
        relate(stage, phrase(stage, table, person=person.name))
        company.judge_choice(stage, self.motives)
        people.remember(stage, person, f"was put to the question at {chapter_of(stage).name}", -1)
        if verdict.success:
            person.fate, villain = "held", stage.world.story.people[stage.world.story.villain]
            leads.hear_of_a_site(stage)
            people.gain_insight(stage) if villain.knows_want else people.learn_want(stage, villain)


def dilemma[S](stage: Stage[S], captive: Captive) -> Dilemma:
    text = f"{captive.person} is beaten but alive, and waits to hear what you mean to do about it."
    return Dilemma("A prisoner", text)


def answers[S](stage: Stage[S], captive: Captive) -> list[Action[S]]:
    person, site = stage.world.story.people[captive.person], chapter_of(stage).name

    def spare() -> None:
        settle(stage, captive)
        relate(stage, phrase(stage, "captive-spared", person=person.name))
        people.remember(stage, person, f"was spared by you at {site}", MERCY)
        company.judge_choice(stage, mercy.motives)

    def hand_over() -> None:
        settle(stage, captive)
        relate(stage, phrase(stage, "captive-handed-over", person=person.name))
        people.remember(stage, person, f"was taken prisoner by you at {site}", -1)
        person.fate = "held"
        company.judge_choice(stage, law.motives)
        spoils.earn(stage, BOUNTY)
        clocks.pass_time(stage, ESCORT_HOURS)

    mercy: Plain[S] = Plain("spare", "Let them go", "", spare, appeal=0.1)
    mercy.motives = ("kind", "generous")
    mercy.describe(stage, "Those who are spared may come back to help.")
    too_late = clocks.too_long(stage, ESCORT_HOURS)
    law: Plain[S] = Plain(
        "hand-over",
        "Hand them in",
        "",
        hand_over,
        price=span(ESCORT_HOURS),
        why_not=too_late,
        appeal=0.08,
    )
    law.motives = ("greedy", "careful")
    law.describe(stage, f"The reward is {spoils.money(stage, BOUNTY)}.")
    return [mercy, _Question(stage, captive), law]
