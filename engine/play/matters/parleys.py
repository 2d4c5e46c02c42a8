"""Talking a way through: so many doubts to overcome, before the listener's patience runs out."""

from engine.director import tension
from engine.entries.people import Manner
from engine.hexes.grid import Cell
from engine.play import departures, standoffs
from engine.play.matters.answer import Answer, Plain, best_at, best_for, settle, who_rolls
from engine.play.matters.tacks import Tack, argument_for, tacks
from engine.play.view import Dilemma, Gauge
from engine.rules.action import Action
from engine.rules.alarm import alert
from engine.rules.customs import ATTITUDES
from engine.rules.display import Forecast
from engine.rules.fight import close_fight
from engine.rules.stage import Stage
from engine.story import clocks, company, people, spoils
from engine.story.prose import chapter_of, fill, fresh, is_climax, relate, span
from engine.world.actors import Actor
from engine.world.events import Noted
from engine.world.matters import Parley
from engine.world.story import Person

DOUBTS = {"easy": 3, "medium": 4, "hard": 7}
PATIENCE = 3
STRONG = 4
"""A win by this degree overcomes two doubts."""
EARSHOT = 12


class Hail[S](Action[S]):
    key, name, purpose = "talk", "Talk", "approach"
    about = "Show yourselves, and ask for whoever is in charge. If it goes badly, they attack."

    def cost(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "gives up surprise"

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        foes, fight, warden = stage.standing("foes"), stage.scene.fight, people.warden(stage)
        near = (f for f in foes if stage.grid.distance(actor.cell, f.cell) <= EARSHOT)
        if not any(stage.is_shown(foe) for foe in near):
            return "Nobody is near enough to talk to"
        if not warden or warden.side != "foes" or warden.status != "up":
            return "Nobody here will talk"
        is_whole = all(stage.rules.vigour(a) == 1 for a in stage.world.actors if a.side == "foes")
        if stage.scene.fought and not (fight and fight.round <= 1 and is_whole):
            return "It is too late for words"
        person = stage.world.story.people[warden.name]
        if is_climax(stage) and not (person.knows_want or person.knows_secret):
            return f"You have no hold over {person.name}"
        return standoffs.why_not(stage, "talk")

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        if not (warden := people.warden(stage)):
            return Forecast()
        offered = _arguments(stage, _opened(stage, warden, 0))
        best = max((one.odds for one in offered if not one.why_not), key=lambda odds: odds.chance)
        return Forecast((("First word", best.chance),), best.terms)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        warden = people.warden(stage)
        assert warden
        chapter_of(stage).tried.append("talk")
        shown = min(filter(stage.is_shown, stage.standing("foes")), key=lambda f: f is not warden)
        if stage.scene.fight:
            close_fight(stage)
            relate(stage, "You put up your hands, and start talking.")
        stage.place(warden, stage.free_cell(shown.cell, ignoring=warden))
        warden.mind.spotted = True
        impression = stage.rules.customs.first_impression(stage, actor)
        parley = _opened(stage, warden, impression.attitude)
        person, manner = _person(stage, parley), _manner(stage, parley)
        person.is_known = True
        relate(stage, fill(stage, f"$quarry is in charge here, and is {manner.text}."))
        if impression.rolls:
            says = f"find $target {ATTITUDES[parley.attitude + 2].lower()}"
            stage.say(actor, says, warden, impression.rolls)
        _speak(stage, parley, manner.greetings)
        stage.world.story.matters.append(parley)
        tension.stir(stage, 0.1)


class _Argue[S](Answer[S]):
    def __init__(self, stage: Stage[S], parley: Parley, tack: Tack) -> None:
        listener, customs = _listener(stage, parley), stage.rules.customs
        self._parley, self._tack = parley, tack
        self._argument = argument = argument_for(stage, parley, _manner(stage, parley), tack)
        self._speaker, self.odds = best_at(
            stage, lambda one: customs.argument_odds(stage, one, listener, argument)
        )
        self.key, self.name, self.motives = f"argue:{tack.key}", tack.name, tack.motives
        prices = [spoils.money(stage, tack.coin)] * bool(tack.coin)
        self.price = ", ".join(prices + [span(tack.hours)] * bool(tack.hours))
        self.risk = "a fight" if tack.offence >= parley.patience else f"patience −{tack.offence}"
        self.why_not = "That has been tried" if tack.key in parley.spent else ""
        self.why_not = self.why_not or spoils.cannot_pay(stage, tack.coin)
        self.why_not = self.why_not or clocks.too_long(stage, tack.hours)
        self.describe(stage, tack.about, who_rolls(stage, self._speaker, self.odds))
        chance, offence = self.odds.chance, min(tack.offence, parley.patience)
        self.appeal = chance * min(tack.force, parley.doubts) - 0.6 * (1 - chance) * offence
        self.appeal += 0.04 * tack.feeling - 0.02 * tack.coin

    async def carry_out(self, stage: Stage[S]) -> None:
        parley, tack, speaker = self._parley, self._tack, self._speaker
        listener, customs = _listener(stage, parley), stage.rules.customs
        verdict = await customs.argue(stage, speaker, listener, self._argument)
        says = tack.says if verdict.success else f"{tack.says}, in vain"
        stage.say(speaker, says, listener, verdict.rolls, verdict.success)
        stage.report(Noted(f"You {says.replace('$target', listener.name)}."))
        await customs.smart(stage, speaker, listener, verdict)
        company.judge_choice(stage, tack.motives)
        spoils.earn(stage, -tack.coin)
        parley.spent += [tack.key] * (tack.is_once or not verdict.success)
        if verdict.success:
            parley.doubts -= max(tack.force, 1 + (verdict.degree >= STRONG))
            parley.feeling += tack.feeling
            parley.heard.append(tack.key)
            clocks.pass_time(stage, tack.hours)
        else:
            parley.patience -= tack.offence
        _reckon(stage, parley, speaker, has_won=verdict.success)


class _Read[S](Answer[S]):
    key, name, motives, risk = "read", "Listen for what they want", ("curious",), "patience −1"

    def __init__(self, stage: Stage[S], parley: Parley) -> None:
        self._parley = parley
        self._reader, self.odds = best_for(stage, "notice", (_listener(stage, parley), "bluff"))
        self.why_not = "That has been tried" if self.key in parley.spent else ""
        self.describe(
            stage, "A want is strong leverage.", who_rolls(stage, self._reader, self.odds)
        )
        self.appeal = 0.7 * self.odds.chance - 0.6 * (1 - self.odds.chance)

    async def carry_out(self, stage: Stage[S]) -> None:
        parley, listener = self._parley, _listener(stage, self._parley)
        verdict = await stage.rules.check(stage, self._reader, "notice", (listener, "bluff"))
        says = "read $target" if verdict.success else "try in vain to read $target"
        stage.say(self._reader, says, listener, verdict.rolls, verdict.success)
        parley.spent.append(self.key)
        company.judge_choice(stage, self.motives)
        if verdict.success:
            people.learn_want(stage, _person(stage, parley))
        else:
            parley.patience -= 1
            _reckon(stage, parley, self._reader, has_won=False)


def dilemma[S](stage: Stage[S], parley: Parley) -> Dilemma:
    person, most = _person(stage, parley), DOUBTS[chapter_of(stage).difficulty]
    facts = [fill(stage, f"$quarry is {_manner(stage, parley).text}.")]
    facts += [people.want_of(stage, person)] * person.knows_want
    facts += [people.secret_of(stage, person)] * person.knows_secret
    gauges = [
        Gauge("Won over", most - parley.doubts, most, is_good=True),
        Gauge("Patience", parley.patience, max(parley.patience, PATIENCE), is_good=True),
    ]
    for actor in (_listener(stage, parley), *stage.members()):
        if (track := stage.rules.customs.composure(stage, actor)) and track.marked:
            name, size = f"{track.name} lost: {actor.name}", sum(track.groups)
            gauges.append(Gauge(name, track.marked, size, is_good=actor.side == "foes"))
    title = f"{person.name} · {ATTITUDES[parley.attitude + 2]}"
    return Dilemma(title, f"{' '.join(facts)}\n\n“{parley.words}”", tuple(gauges))


def answers[S](stage: Stage[S], parley: Parley) -> list[Action[S]]:
    def draw() -> None:
        relate(stage, "You have heard enough.")
        _break_down(stage, parley)

    read: list[Action[S]] = [] if _person(stage, parley).knows_want else [_Read(stage, parley)]
    about = "End the talk. Nobody is surprised."
    return [*_arguments(stage, parley), *read, Plain("leave", "Fight", about, draw, appeal=-2)]


def _arguments[S](stage: Stage[S], parley: Parley) -> list[_Argue[S]]:
    return [_Argue(stage, parley, tack) for tack in tacks(stage, _person(stage, parley))]


def _opened[S](stage: Stage[S], listener: Actor[S], impression: int) -> Parley:
    story, chapter = stage.world.story, chapter_of(stage)
    repute = int(story.standing.get(chapter.faction, 0) / 2)
    attitude = max(-2, min(2, impression + repute + story.people[listener.name].regard))
    patience = PATIENCE + max(-1, min(1, attitude))
    doubts = DOUBTS[chapter.difficulty]
    return Parley(
        listener=listener.id, attitude=attitude, doubts=doubts, patience=patience, words=""
    )


def _reckon[S](stage: Stage[S], parley: Parley, speaker: Actor[S], *, has_won: bool) -> None:
    def is_withdrawn(actor: Actor[S]) -> bool:
        track = stage.rules.customs.composure(stage, actor)
        return track is not None and 0 < sum(track.groups) <= track.marked

    manner = _manner(stage, parley)
    tension.stir(stage, 0.05)
    company.raise_the_fallen(stage)
    if stage.world.story.outcome:
        return
    if parley.doubts <= 0 or is_withdrawn(_listener(stage, parley)):
        _give_way(stage, parley)
    elif parley.patience <= 0 or (is_withdrawn(speaker) and not has_won):
        _speak(stage, parley, manner.refusals)
        _break_down(stage, parley)
    else:
        _speak(stage, parley, manner.wavers if has_won else manner.bristles)


def _give_way[S](stage: Stage[S], parley: Parley) -> None:
    _speak(stage, parley, _manner(stage, parley).yields)
    settle(stage, parley)
    feeling = max(-2, min(2, parley.feeling))
    is_forced = any(tack in parley.heard for tack in ("menace", "secret"))
    grievance = "was forced to give way to you" if is_forced else "was taken in by you"
    how = "was won over by you" if feeling > 0 else grievance
    how = how if feeling else "let you pass"
    people.remember(stage, _person(stage, parley), f"{how} at {chapter_of(stage).name}", feeling)
    standoffs.prevail(stage, "talk")
    if is_climax(stage):
        departures.triumph(stage)


def _break_down[S](stage: Stage[S], parley: Parley) -> None:
    settle(stage, parley)
    listener = _listener(stage, parley)
    standoffs.come_to_blows(stage)
    alert(stage, listener, stage.leader.cell)


def _speak[S](stage: Stage[S], parley: Parley, lines: tuple[str, ...]) -> None:
    name = _person(stage, parley).name
    parley.words = fill(stage, fresh(stage, lines), person=name)
    relate(stage, f"{name}: “{parley.words}”", "speech", "speech")


def _listener[S](stage: Stage[S], parley: Parley) -> Actor[S]:
    return stage.roster.by_id[parley.listener]


def _person[S](stage: Stage[S], parley: Parley) -> Person:
    return stage.world.story.people[_listener(stage, parley).name]


def _manner[S](stage: Stage[S], parley: Parley) -> Manner:
    return stage.library.manners[_person(stage, parley).manner]
