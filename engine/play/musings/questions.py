"""Yes/no questions: from the facts if they say, else from an earlier answer, else by a roll."""

from typing import NamedTuple

from engine.dice.stream import Dice
from engine.director import oracle, pacing
from engine.director.oracle import ODDS, grants
from engine.director.oracle.facts import Fact, fact_of, is_inside
from engine.director.oracle.reading import Reading, read
from engine.effects.fortunes import Delay, Find, Survey, Waylay
from engine.play.matters.fortunes import befall
from engine.play.musings.occasions import here_or_today, key_for, key_of_words
from engine.rules.display import Forecast
from engine.rules.stage import Stage
from engine.story import people
from engine.story.prose import nearest_town, region_of, relate

SUBJECTS = "exit", "cache", "ally", "patrol"
FAVOURS = "exit", "cache", "ally"
SHORT_CUT = 3
"""Hours."""
_ROAD = "road"
_ON_THE_ROAD = {
    "exit": ("Is there a short cut?", "There is a short cut.", "There is no short cut."),
    "cache": ("Is there a cache by the way?", "A cache lies by the way.", "There is no cache."),
    "ally": ("Is there a friend on the road?", "A friend is near.", "No friend is near."),
    "patrol": ("Is a patrol coming?", "A patrol is coming.", "No patrol is in sight."),
}
"""The question, its yes and its no."""
_COMING = {"ally": "Help is on its way.", "patrol": "A patrol will cross your path."}


class _Case(NamedTuple):
    """How a question will be dealt with."""

    reading: Reading | None
    subject: str
    fact: Fact | None
    key: str

    def step(self, stated: int) -> int:
        """The odds of a yes to the question as it was put, once a favour's are capped."""
        if not self.reading or self.subject not in FAVOURS:
            return stated
        return max(stated, 0) if self.reading.is_negated else min(stated, 0)

    def word(self, is_so: bool) -> str:
        return "No." if is_so == bool(self.reading and self.reading.is_negated) else "Yes."


def ready_made[S](stage: Stage[S], subject: str) -> str:
    return stage.library.lexicons[subject].text if is_inside(stage) else _ON_THE_ROAD[subject][0]


def objection(question: str, step: int) -> str:
    return "Ask a question" if not question else "" if step in ODDS else "There are no such odds"


def forecast[S](stage: Stage[S], question: str, step: int) -> Forecast | None:
    case = _case(stage, question)
    if step not in ODDS or case.fact or case.key in stage.world.story.rulings.answers:
        return None
    return Forecast((("Yes", ODDS[case.step(step)].chance),))


async def ask[S](stage: Stage[S], question: str, stated: int) -> None:
    case, rulings = _case(stage, question), stage.world.story.rulings
    asked, step = f"You ask, “{question}”", case.step(stated)
    stage.tell(_echo(stage, case), "hint")
    if case.fact:
        relate(stage, f"{asked} {case.word(case.fact.is_so)} {case.fact.says}", journal="oracle")
        if case.fact.is_so and is_inside(stage):
            grants.mark(stage, case.subject)
        return
    if case.key in rulings.answers:
        stage.tell(f"{asked} {_repeated(stage, case)}", "story")
        return
    # The turn is no part of the stream's name, so undoing and asking later changes nothing.
    dice = Dice(stage.world.options.seed, "oracle", case.key)
    is_negated = bool(case.subject and case.reading and case.reading.is_negated)
    thrown = oracle.throw(dice, -step if is_negated else step)
    cap = "; the oracle gives no better for a favour" * (step != stated)
    asked += f" ({ODDS[step]}{cap})"
    if case.subject:
        rulings.answers[case.key] = "yes" if thrown.is_yes else "no"
        await _rule(stage, case.subject, f"{asked} {case.word(thrown.is_yes)}", thrown.is_yes)
    else:
        rulings.answers[case.key] = oracle.worded(stage.library, dice, thrown)
        relate(stage, f"{asked} {rulings.answers[case.key]}", journal="oracle")
    # A twist may be a gift, so a stream of questions must not bring a stream of them.
    if thrown.has_twist and (twist := key_for(stage, "twist")) not in rulings.spent:
        rulings.spent.append(twist)
        rulings.is_twist_owed = True
        relate(stage, oracle.draw(stage.library, dice, "omen"), journal="oracle")


async def keep_promises[S](stage: Stage[S]) -> bool:
    """Sends what is owed, once no decision is waiting. Returns whether anything came."""
    story, has_come = stage.world.story, False
    rulings = story.rulings
    if story.matters or story.outcome or not (rulings.is_twist_owed or rulings.patrols_owed):
        return False
    if (place := _place(stage)) in rulings.patrols_owed:
        has_come = place == _ROAD or grants.send_patrol(stage)
        if has_come:
            rulings.patrols_owed.remove(place)
        if place == _ROAD:
            await befall(stage, [Waylay()], stage.leader, None, "")
    if rulings.is_twist_owed and pacing.twist(stage, "the oracle called for a twist"):
        rulings.is_twist_owed, has_come = False, True
    return has_come


def _place[S](stage: Stage[S]) -> str:
    return key_for(stage, "patrol") if is_inside(stage) else _ROAD


def _case[S](stage: Stage[S], question: str) -> _Case:
    reading, inside = read(stage, question), is_inside(stage)
    if reading and reading.topic == "foes" and not inside and not reading.is_loose:
        reading = reading._replace(topic="patrol")
    if reading and (subject := reading.topic) in SUBJECTS:
        fact = grants.settled(stage, subject) if inside else None
        if subject == "patrol" and _place(stage) in stage.world.story.rulings.patrols_owed:
            fact = Fact(True, _COMING[subject])
        return _Case(reading, subject, fact, key_for(stage, subject))
    fact = fact_of(stage, reading) if reading else None
    return _Case(reading if fact else None, "", fact, key_of_words(stage, "ask", question))


def _echo[S](stage: Stage[S], case: _Case) -> str:
    if not case.reading:
        return "Read as a question of story: the answer stands, and changes nothing on the map."
    lexicon = stage.library.lexicons.get(case.reading.topic)
    as_read = lexicon.text if lexicon else "What is the weather?"
    as_read = ready_made(stage, case.subject) if case.subject else as_read
    how = "the opposite of" if case.reading.is_negated else "the question"
    binds = "That is known, so there is no roll." if case.fact else "The answer binds."
    return f"Read as {how} “{as_read}” {binds}"


def _repeated[S](stage: Stage[S], case: _Case) -> str:
    earlier = stage.world.story.rulings.answers[case.key]
    ruled = f"The oracle has ruled on that {here_or_today(stage)}."
    if not case.subject:
        return f"{ruled} {earlier}"
    if is_inside(stage):
        # Whatever a yes brought is gone, or it would have been a fact.
        return f"{ruled} {case.word(False)} {grants.absence(stage, case.subject)}"
    says = "You have had what came of it." if earlier == "yes" else _ON_THE_ROAD[case.subject][2]
    return f"{ruled} {case.word(earlier == 'yes')} {says}"


async def _rule[S](stage: Stage[S], subject: str, answer: str, is_so: bool) -> None:
    if not is_inside(stage):
        says = _ON_THE_ROAD[subject][1 if is_so else 2]
    elif is_so:
        says = _COMING.get(subject) or grants.lay_out(stage, subject)
    else:
        says = grants.absence(stage, subject)
    relate(stage, f"{answer} {says}", journal="oracle")
    if not is_so:
        return
    if subject == "patrol":
        stage.world.story.rulings.patrols_owed.append(_place(stage))
    elif not is_inside(stage):
        await _favour_on_the_road(stage, subject)
    elif subject == "ally":
        grants.send_ally(stage)


async def _favour_on_the_road[S](stage: Stage[S], subject: str) -> None:
    where = f"near {nearest_town(region_of(stage)).name}"
    if subject != "ally":
        gain = Find() if subject == "cache" else Delay(hours=-SHORT_CUT)
        await befall(stage, [gain], stage.leader, None, where)
        return
    known = people.at_large(stage, friendly=True)
    friend = known[0] if known else people.meet_stranger(stage, f"met on the way {where}")
    people.remember(stage, friend, f"showed you the country {where}", 0 if known else 1)
    relate(stage, f"{friend.name} walks a mile with you, and knows the country well.", "good")
    await befall(stage, [Survey()], stage.leader, None, where)
