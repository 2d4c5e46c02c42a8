"""Who notices whom. Outside an ambush, the party always sees a foe before it is seen."""

from engine.hexes.grid import NOWHERE, Cell
from engine.minds.search import next_lead
from engine.rules.alarm import alert, stealth_edge
from engine.rules.deeds import SEARCH_DIFFICULTY, reveal, secrets_near
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.events import Decided, Spotted

NOTICE_REACH = 8
SNEAKING_REACH = 5
CAMOUFLAGE_REACH = 3
SHOUT = 12
"""How far by foot a call for help carries."""
GIVES_UP_AFTER = 3
"""Rounds that a foe hunts without sight of the party."""
_SCENT_ROUNDS = 6
_DANGERS = ((0.4, "easy"), (0.65, "like a fair fight"), (1.0, "dangerous"))


def remember_surroundings[S](stage: Stage[S]) -> None:
    view = party_view(stage)
    stage.field.remember(view)
    for actor in stage.world.actors:
        if actor.side == "foes" and actor.status == "up" and stage.is_shown(actor):
            actor.mind.seen_at = actor.cell
        elif actor.mind.seen_at in view:
            actor.mind.seen_at = NOWHERE


def party_view[S](stage: Stage[S]) -> set[Cell]:
    view: set[Cell] = set()
    for actor in stage.lookouts():
        view |= stage.view(actor)
    return view


def spot_foes[S](stage: Stage[S]) -> None:
    """The party sees foes for the first time, and sizes up all that are in view."""
    new = [foe for foe in stage.standing("foes") if not foe.mind.spotted and _shows(stage, foe)]
    if not new:
        return
    for foe in new:
        foe.mind.spotted = True
    theirs = strength(stage, [foe for foe in stage.standing("foes") if stage.is_shown(foe)])
    odds = theirs / max(0.1, strength(stage, stage.standing("party")))
    danger = next((word for most, word in _DANGERS if odds <= most), "deadly")
    aware = any(foe.mind.alert for foe in new)
    stage.report(Spotted(tuple(stage.who(foe) for foe in new), danger, aware))
    for foe in new:
        if foe.part == "quarry":
            stage.tell(f"There is {foe.name}, at last.", "story")


def strength[S](stage: Stage[S], actors: list[Actor[S]]) -> float:
    total = 0.0
    for actor in actors:
        total += stage.creature(actor).threat * (1 + stage.rules.vigour(actor)) / 2
    return total


def _shows[S](stage: Stage[S], foe: Actor[S]) -> bool:
    if stage.has(foe, "camouflage") and not foe.mind.alert:
        near = (stage.grid.distance(a.cell, foe.cell) for a in stage.lookouts())
        if min(near) > CAMOUFLAGE_REACH:
            return False
    return stage.party_sees(foe.cell)


def notice_secrets[S](stage: Stage[S]) -> None:
    """Passing a trap or a hidden door gives one silent chance to see it."""
    leader, plan = stage.leader, stage.scene.map
    for cell in secrets_near(stage, leader):
        if cell not in plan.searched:
            plan.searched.append(cell)
            odds = stage.rules.check_odds(stage, leader, "search", SEARCH_DIFFICULTY)
            if stage.dice.chance(odds.chances[0][1]):
                reveal(stage, leader, cell)


async def keep_watch[S](stage: Stage[S]) -> None:
    """Unaware foes notice anyone in plain view, and get one roll a round at anyone sneaking."""
    sneaking = stage.scene.sneaking and not stage.scene.fight
    for foe in stage.standing("foes"):
        if foe.mind.alert or not foe.mind.spotted:
            continue
        sly = sneaking and not stage.has(foe, "life-sense")
        reach = SNEAKING_REACH if sly else NOTICE_REACH
        seen = [
            actor
            for actor in stage.foes_in_sight(foe)
            if stage.grid.distance(foe.cell, actor.cell) <= reach
        ]
        if not seen or (sly and foe.mind.tested_at == stage.round):
            continue
        nearest = min(seen, key=lambda actor: stage.grid.distance(foe.cell, actor.cell))
        rolls = None
        if sly:
            foe.mind.tested_at, edge = stage.round, stealth_edge(stage, nearest.cell)
            verdict = await stage.rules.check(stage, nearest, "sneak", (foe, "notice"), edge)
            rolls = verdict.rolls
            if verdict.success:
                stage.say(nearest, "go unnoticed by $target", foe, rolls, success=True)
                continue
        stage.say(foe, "notice $target", nearest, rolls or ())
        alert(stage, foe, nearest.cell)


def track[S](stage: Stage[S], actor: Actor[S]) -> None:
    """At the start of its turn, a hunter updates what it knows, or gives up the hunt."""
    mind, seen = actor.mind, stage.foes_in_sight(actor)
    if seen:
        mind.lost_for = 0
        if not mind.has_called and not stage.scene.skirmish:
            _call_for_help(stage, actor, seen)
    else:
        mind.lost_for += 1
        smells = stage.has(actor, "scent") and not stage.has(actor, "no-scent")
        is_weary = mind.lost_for > (_SCENT_ROUNDS if smells else GIVES_UP_AFTER)
        if is_weary and not mind.routed and not stage.scene.skirmish:
            mind.alert, mind.lost_for, mind.waited, mind.intent = False, 0, 0, ""
            stage.rules.stand_down(stage, actor)
            return
        mind.lead = next_lead(stage, actor)
        seen = stage.foes_of(actor) if smells and mind.lead != NOWHERE else []
    if seen:
        distances, mind.lead = stage.grid.distances(actor.cell), seen[0].cell
        for foe in seen:
            if distances[foe.cell] < distances[mind.lead]:
                mind.lead = foe.cell


def _call_for_help[S](stage: Stage[S], actor: Actor[S], seen: list[Actor[S]]) -> None:
    """Someone who is outmatched shouts once, and rouses any other band that can hear."""
    distances = stage.field.paths.field(actor.cell)
    friends = [one for one in stage.standing(actor.side) if distances[one.cell] <= SHOUT]
    idle = [friend for friend in friends if not friend.mind.alert]
    roused = [friend for friend in friends if friend.mind.alert]
    if idle and stage.creature(actor).speaks and strength(stage, roused) < strength(stage, seen):
        actor.mind.has_called = True
        stage.report(Decided(stage.who(actor), "Call for help", "outmatched, with friends near"))
        stage.say(actor, "shout for help")
        for friend in idle:
            alert(stage, friend, seen[0].cell)
