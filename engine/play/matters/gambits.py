"""Meeting an objective by stealth or by skill: a few hurdles, against a rising alarm."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.director import tension
from engine.effects.fortunes import Alarm
from engine.effects.terms import Check
from engine.entries.choices import Gambit, Option
from engine.hexes.grid import Cell
from engine.play import departures, objectives, standoffs
from engine.play.matters.answer import Plain, settle
from engine.play.matters.options import Chosen, Circumstances
from engine.play.view import Dilemma, Gauge
from engine.rules.action import Action
from engine.rules.alarm import stealth_edge, wariness
from engine.rules.display import Forecast
from engine.rules.stage import Stage
from engine.story.prose import chapter_of, fill, fresh, is_stale, relate, situation_of
from engine.world.actors import Actor
from engine.world.events import Modifiers, Noted
from engine.world.matters import Attempt
from engine.world.state import FULL_ALARM

_CROWD = 3
"""A party of this many is hard to hide."""
_GETTING_ON = 0.6
"""What the automatic player thinks clearing a hurdle is worth."""
_MOST_SEEN = 12


class Embark[S](Action[S]):
    purpose = "approach"

    def __init__(self, stage: Stage[S], gambit: Gambit) -> None:
        self._gambit, self.key = gambit, f"gambit:{gambit.way}"
        self.name = f"{gambit.way.capitalize()}: {gambit.name}"
        after = "You leave unseen." if gambit.way == "stealth" else "You have the run of the place."
        self.about = f"{fill(stage, gambit.text)} {len(gambit.hurdles)} hurdles. {after}"

    def cost(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "risks being caught"

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        if stage.scene.fought or any(foe.mind.alert for foe in stage.standing("foes")):
            return "They know that you are here"
        return standoffs.why_not(stage, self._gambit.way)

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        first = _options(stage, Attempt(gambit=self._gambit.id))
        best = max((one.odds for one in first if not one.why_not), key=lambda odds: odds.chance)
        return Forecast((("First hurdle", best.chance),), best.terms)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        chapter_of(stage).tried.append(self._gambit.way)
        stage.world.story.matters.append(Attempt(gambit=fresh(stage, [self._gambit.id])))
        stage.report(Noted(fill(stage, self._gambit.text)))
        tension.stir(stage, 0.1)


def on_offer[S](stage: Stage[S]) -> list[Action[S]]:
    """One of each way. The seed deals them out by site, so that a scenario seldom repeats one."""
    found: list[Action[S]] = []
    world, ways = stage.world, list[Literal["stealth", "skill"]](("stealth", "skill"))
    is_guarded = any(foe.mind.spotted for foe in stage.standing("foes"))
    for way in ways if is_guarded and world.scene.objective.state == "open" else ():
        every = [one for one in stage.library.gambits.values() if one.way == way]
        deck = Dice(world.options.seed, "gambits", way).shuffled(every)
        cut = 2 * world.story.chapter % max(1, len(deck))
        deck = sorted(deck[cut:] + deck[:cut], key=lambda one: is_stale(stage, one.id))
        fitting = (one for one in deck if _fits(stage, one))
        found += [Embark(stage, gambit) for gambit in [next(fitting, None)] if gambit]
    return found


def dilemma[S](stage: Stage[S], attempt: Attempt) -> Dilemma:
    gambit = stage.library.gambits[attempt.gambit]
    gauges = (
        Gauge("Hurdles", attempt.hurdle, len(gambit.hurdles), is_good=True),
        Gauge("Alarm", stage.scene.alarm, FULL_ALARM, is_good=False),
    )
    return Dilemma(gambit.name, fill(stage, gambit.hurdles[attempt.hurdle].text), gauges)


def answers[S](stage: Stage[S], attempt: Attempt) -> list[Action[S]]:
    def break_off() -> None:
        settle(stage, attempt)
        stage.scene.sneaking = True
        relate(stage, "You give up the plan, and trust to your feet.")

    about = "Go on by hand, sneaking, from where you stand. The plan cannot be taken up again."
    return [*_options(stage, attempt), Plain("leave", "Break off", about, break_off, appeal=-1)]


def _options[S](stage: Stage[S], attempt: Attempt) -> list[Chosen[S]]:
    gambit = stage.library.gambits[attempt.gambit]
    hurdle, made = gambit.hurdles[attempt.hurdle], []
    where, edge = f"at {chapter_of(stage).name}", partial(_edge, stage, attempt)
    how = Circumstances(where, guards=stage.standing("foes"), edge=edge)

    def before() -> None:
        if not attempt.failed:
            stage.report(Noted(fill(stage, hurdle.text)))

    for number, option in enumerate(map(_never_unnoticed, hurdle.options)):
        made.append(
            Chosen(stage, number, option, how, before, partial(_go_on, stage, attempt, number))
        )
        made[-1].appeal += _GETTING_ON * made[-1].odds.chance
        if number in attempt.failed:
            made[-1].why_not = "That has been tried"
    return made


def _never_unnoticed(option: Option) -> Option:
    """Whatever else a failure does, it raises the alarm."""
    effects = option.failure.effects
    if any(isinstance(effect, Alarm) for effect in effects):
        return option
    return replace(option, failure=replace(option.failure, effects=(*effects, Alarm())))


def _edge[S](stage: Stage[S], attempt: Attempt, check: Check) -> Modifiers:
    if check != "sneak":
        return wariness(stage)
    crowd = (("So many of you", -1),) * (len(stage.standing("party")) > _CROWD)
    return stealth_edge(stage, _waypoint(stage, attempt)) + crowd


async def _go_on[S](stage: Stage[S], attempt: Attempt, number: int, is_success: bool) -> None:
    gambit = stage.library.gambits[attempt.gambit]
    tension.stir(stage, 0.05)
    if not is_success:
        attempt.failed.append(number)
    is_stuck = not is_success and all(one.why_not for one in _options(stage, attempt))
    if stage.scene.alarm == FULL_ALARM or is_stuck:
        settle(stage, attempt)
        relate(stage, fill(stage, gambit.failure), "bad")
        standoffs.come_to_blows(stage)
    elif is_success and attempt.hurdle + 1 < len(gambit.hurdles):
        if gambit.way == "stealth":
            _creep_to(stage, _waypoint(stage, attempt))
        attempt.hurdle, attempt.failed = attempt.hurdle + 1, []
    elif is_success:
        settle(stage, attempt)
        relate(stage, fill(stage, gambit.success), "good")
        standoffs.prevail(stage, gambit.way)
        if gambit.way == "stealth":
            _creep_to(stage, stage.scene.map.exits[-1])
            await departures.depart(stage)


def _waypoint[S](stage: Stage[S], attempt: Attempt) -> Cell:
    """The end of the stretch that this hurdle covers, on the real way to the objective."""
    here, hurdles = stage.leader.cell, len(stage.library.gambits[attempt.gambit].hurdles)
    goal = next(iter(objectives.places(stage)), stage.scene.map.exits[-1])
    way = stage.field.paths.route(here, goal)[:-2]
    return way[(len(way) - 1) // max(1, hurdles - 1 - attempt.hurdle)] if way else here


def _creep_to[S](stage: Stage[S], cell: Cell) -> None:
    passed = stage.field.paths.route(stage.leader.cell, cell)
    for spot in passed[::3][:_MOST_SEEN]:
        stage.field.remember(stage.view(stage.leader, spot))
    for actor in sorted(stage.standing("party"), key=lambda one: one is not stage.leader):
        stage.place(actor, stage.free_cell(cell, ignoring=actor))


def _fits[S](stage: Stage[S], gambit: Gambit) -> bool:
    foes, chapter = stage.standing("foes"), chapter_of(stage)
    are_people = not situation_of(stage).wild
    has = {
        "nothing": True,
        "light": stage.scene.map.light >= 2,
        "gloom": stage.scene.map.light < 2,
        "patrol": any(foe.mind.band for foe in foes),
    }
    layout = stage.library.sites[chapter.site].layout
    is_placed = not gambit.layouts or layout in gambit.layouts
    return (
        gambit.foes in ("any", "people" if are_people else "beasts")
        and has[gambit.needs]
        and is_placed
    )
