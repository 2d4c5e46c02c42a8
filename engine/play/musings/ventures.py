"""Trying something in the player's own words, with a check and a stake."""

from typing import get_args

from engine.director.oracle import gist
from engine.director.oracle.facts import is_inside
from engine.effects.fortunes import Alarm
from engine.effects.terms import Check
from engine.entries.library import Library
from engine.entries.oracles import Stake, Whereabouts
from engine.hexes.grid import Cell
from engine.play.matters import fortunes
from engine.play.musings.commands import DIFFICULTIES, TRY
from engine.play.musings.occasions import here_or_today, key_for, key_of_words
from engine.rules.conditions import afflict
from engine.rules.display import Forecast
from engine.rules.stage import Stage, called
from engine.story.prose import listed, relate
from engine.world.actors import Actor
from engine.world.commands import Command

CHECKS: tuple[Check, ...] = get_args(Check)
USUAL_CHECK: Check = "agility"
HINDERED_FOR = 2
"""Rounds."""


def guess_check(library: Library, deed: str) -> Check:
    """The first word that suggests one decides, because the verb usually comes first."""
    words = f" {gist(deed)} "
    found = [
        (at, -len(word), check)
        for check in CHECKS
        for word in library.lexicons[check].words
        if (at := words.find(f" {word} ")) >= 0
    ]
    return min(found)[2] if found else USUAL_CHECK


def stakes_here[S](stage: Stage[S]) -> list[Stake]:
    """The least at stake comes first."""
    where: Whereabouts = "road"
    if is_inside(stage):
        where = "dilemma" if stage.world.story.matters else "fight" if stage.scene.fight else "site"
    fitting = (one for one in stage.library.stakes.values() if where in one.where)
    return sorted(fitting, key=lambda one: one.least)


def marks[S](stage: Stage[S]) -> list[Actor[S]]:
    """The foes whom a try could be aimed at, the nearest first."""
    here = stage.leader.cell
    return sorted(
        stage.foes_in_sight(stage.leader), key=lambda f: stage.grid.distance(here, f.cell)
    )


def described[S](stage: Stage[S], stake: Stake) -> str:
    risks = [fortunes.named(stage, one) for one in stake.failure]
    if stake.backfires:
        risks.append(f"being {stage.library.conditions[stake.backfires].name}")
    risk = f" Failure means {listed(risks)}." * bool(risks)
    return stake.text + risk + " It takes an action." * _is_fighting(stage)


def barred[S](stage: Stage[S], stake: Stake, cell: Cell) -> str:
    leader, foe = stage.leader, _foe_at(stage, cell)
    if stake not in stakes_here(stage):
        return "That cannot be at stake now"
    if _is_fighting(stage) and (
        why := stage.profile(leader).flags.get("helpless") or stage.rules.lacks(leader, "action")
    ):
        return why
    if stake.inflicts and not foe:
        return "No foe there"
    if stake.inflicts and foe and stake.inflicts in stage.profile(foe).immune:
        return "It would have no effect"
    if _key(stage, stake, cell) in stage.world.story.rulings.spent:
        return f"You have tried for that {here_or_today(stage)}"
    calms = any(isinstance(one, Alarm) and one.amount < 0 for one in stake.success)
    if calms and not stage.scene.alarm:
        return "All is quiet already"
    return fortunes.cannot_afford(stage, stake.failure)


def objection[S](stage: Stage[S], command: Command, deed: str) -> str:
    if not (terms := _terms(stage, command)):
        return "There is no such check, stake or difficulty"
    if not deed:
        return "Say what you try"
    stake = terms[1]
    if why := barred(stage, stake, command.cell):
        return why
    if command.amount < stake.least:
        return f"With that at stake, it is {DIFFICULTIES[stake.least]} at the least"
    is_retry = key_of_words(stage, "try", deed) in stage.world.story.rulings.spent
    return f"You have tried that {here_or_today(stage)}, and the result stands" * is_retry


def forecast[S](stage: Stage[S], command: Command) -> Forecast | None:
    terms = _terms(stage, command)
    return stage.rules.check_odds(stage, stage.leader, terms[0], command.amount) if terms else None


async def attempt[S](stage: Stage[S], command: Command, deed: str) -> None:
    terms, leader, foe = _terms(stage, command), stage.leader, _foe_at(stage, command.cell)
    assert terms
    (check, stake), spent = terms, stage.world.story.rulings.spent
    spent.append(key_of_words(stage, "try", deed))
    if stake.success or stake.inflicts:
        spent.append(_key(stage, stake, command.cell))
    chance = stage.rules.check_odds(stage, leader, check, command.amount).chance
    verdict = await stage.rules.check(stage, leader, check, command.amount)
    if _is_fighting(stage):
        stage.rules.pay(leader, "action")
    stage.say(leader, "try it", rolls=verdict.rolls, success=verdict.success)
    on = f" on {called(foe)}" if foe and stake.inflicts else ""
    odds = f"{check}, {DIFFICULTIES[command.amount]}, {chance:.0%}"
    result = "It works." if verdict.success else "It fails."
    told = f"You try something{on}: “{deed}” ({odds}). {result}"
    relate(stage, told, "good" if verdict.success else "bad", "oracle")
    if verdict.success and stake.inflicts and foe:
        afflict(stage, foe, stake.inflicts, HINDERED_FOR, source=leader)
    elif not verdict.success and stake.backfires:
        afflict(stage, leader, stake.backfires)
    upshot = stake.success if verdict.success else stake.failure
    await fortunes.befall(stage, upshot, leader, None, "")


def _terms[S](stage: Stage[S], command: Command) -> tuple[Check, Stake] | None:
    name, _, stake = command.action.removeprefix(TRY).partition(":")
    check = next((one for one in CHECKS if one == name), None)
    is_known = stake in stage.library.stakes and 0 <= command.amount < len(DIFFICULTIES)
    return (check, stage.library.stakes[stake]) if check and is_known else None


def _is_fighting[S](stage: Stage[S]) -> bool:
    return is_inside(stage) and stage.scene.fight is not None


def _foe_at[S](stage: Stage[S], cell: Cell) -> Actor[S] | None:
    return next((foe for foe in marks(stage) if foe.cell == cell), None)


def _key[S](stage: Stage[S], stake: Stake, cell: Cell) -> str:
    """A stake that is aimed at a foe can be tried once on each."""
    foe = _foe_at(stage, cell) if stake.inflicts else None
    return key_for(stage, f"stake {stake.id}" + (f" {foe.id}" if foe else ""))
