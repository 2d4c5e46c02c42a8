"""Whole turns for those whom the engine runs: fighting, fleeing, following and patrolling."""

from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.paths import UNREACHABLE
from engine.minds import perception, tactics
from engine.minds.morale import BADLY_HURT, check_morale, why_it_broke
from engine.minds.tactics import Choice
from engine.rules.conditions import afflict, drop
from engine.rules.movement import affordable, can_walk, route, walk
from engine.rules.repertoire import perform, repertoire
from engine.rules.stage import Stage, called
from engine.world.actors import NOBODY, Actor, S
from engine.world.events import Decided, Dropped, Stance, Who
from engine.world.state import ROUND

MOST_CHOICES = 16
"""In one turn; far more than any budget allows, so that bad content cannot hang a fight."""
HEEL = 2
_URGENT = 0.2


async def take_turn(stage: Stage[S], actor: Actor[S], retreats: tuple[str, ...] = ()) -> None:
    """`retreats` are what it may shout if it breaks."""
    if actor.side == "foes":
        perception.track(stage, actor)
        if check_morale(stage, actor):
            stage.report(Decided(stage.who(actor), "Flee", why_it_broke(actor)))
            stage.say(actor, "turn tail")
            shout(stage, actor, retreats)
    elif actor.mind.order == "attack" and not _is_up(stage, actor.mind.focus):
        actor.mind.order, actor.mind.focus = "follow", NOBODY
    if stage.has(actor, "fleeing"):
        await _cower(stage, actor)
    elif actor.mind.routed:
        await _run_away(stage, actor)
    elif actor.part == "ward":
        await _keep_clear(stage, actor)
    elif actor.mind.alert:
        await _fight(stage, actor)


def shout(stage: Stage[S], actor: Actor[S], lines: tuple[str, ...]) -> None:
    if lines and stage.creature(actor).speaks:
        stage.tell(f"“{stage.dice.choice(lines)}”", "speech", at=actor.cell)


async def _fight(stage: Stage[S], actor: Actor[S]) -> None:
    actor.mind.intent = "Searching" if actor.side == "foes" else ""
    for _ in range(MOST_CHOICES):
        choice = tactics.decide(stage, actor, _goal(stage, actor))
        if not choice:
            return
        _note_intent(stage, actor, choice)
        await _carry_out(stage, actor, choice)
        perception.spot_foes(stage)
        if actor.status != "up" or not stage.foes_of(actor):
            return


async def _carry_out(stage: Stage[S], actor: Actor[S], choice: Choice[S]) -> None:
    target, deed = stage.at(choice.cell), choice.action.name
    if target and target is not actor:
        deed += f" → {target.name}"
    fleeing = actor.mind.routed and choice.action.purpose == "move"
    stage.report(Decided(stage.who(actor), deed, "making for a way out" if fleeing else choice.why))
    await perform(stage, actor, choice.action, choice.cell)


def _goal(stage: Stage[S], actor: Actor[S]) -> Cell:
    if actor.side == "foes" or stage.scene.skirmish:
        return actor.mind.lead
    if actor.mind.order == "attack" and (focus := stage.actor(actor.mind.focus)):
        return focus.cell if stage.is_shown(focus) else NOWHERE
    far = stage.grid.distance(actor.cell, stage.leader.cell) > HEEL
    return stage.leader.cell if far else NOWHERE


def _note_intent(stage: Stage[S], actor: Actor[S], choice: Choice[S]) -> None:
    target = stage.at(choice.cell)
    if target and target.side != actor.side:
        whom = "you" if target.id == stage.world.leader else called(target)
        actor.mind.intent = f"{'Attacking' if choice.action.is_hostile else 'Closing on'} {whom}"
    elif actor.mind.intent == "Searching" and stage.foes_in_sight(actor):
        actor.mind.intent = "Finding a position"


async def _cower(stage: Stage[S], actor: Actor[S]) -> None:
    """The frightened run from what they fear, and are Shaken if they cannot."""
    sources = (stage.actor(affliction.source) for affliction in actor.conditions.values())
    threats = [source for source in sources if source and source.side != actor.side]
    choice = tactics.retreat(stage, actor, threats or stage.foes_in_sight(actor))
    if choice:
        stage.say(actor, "flee in terror")
        await _carry_out(stage, actor, choice)
    else:
        afflict(stage, actor, "shaken", rounds=1)


async def _run_away(stage: Stage[S], actor: Actor[S]) -> None:
    actor.mind.intent = "Making for a way out"
    plan = stage.scene.map
    blocked = [foe.cell for foe in stage.foes_of(actor)]
    distances = stage.field.paths.spread([c for c in plan.exits if c not in blocked], blocked)
    if distances[actor.cell] >= UNREACHABLE or actor.mind.lost_for > 12:
        drop(stage, actor, "surrender")
        return
    path = stage.field.paths.descend(distances, actor.cell)
    start, hale = actor.cell, stage.rules.vigour(actor) > BADLY_HURT
    for _ in range(MOST_CHOICES if path else 0):
        choice = _first(stage, actor, "escape") or tactics.advance(
            stage, actor, path[-1], hurry=hale
        )
        if not choice or actor.status != "up":
            break
        await _carry_out(stage, actor, choice)
    out_of_mind = actor.part != "quarry" and not stage.party_sees(actor.cell)
    if actor.status == "up" and (actor.cell in plan.exits or out_of_mind):
        await stage.rules.leave_scene(stage, actor)
        if actor.status == "up":
            stance: Stance = "foe" if actor.mind.spotted else "unseen"
            stage.report(Dropped(Who(actor.id, actor.name, actor.named, stance), "get away"))
            actor.status = "gone"
    elif actor.status == "up" and actor.cell == start:
        drop(stage, actor, "surrender")


async def _keep_clear(stage: Stage[S], actor: Actor[S]) -> None:
    """Someone being rescued stays behind the leader."""
    actor.mind.order = "fall-back"
    for _ in range(2):
        choice = tactics.decide(stage, actor, NOWHERE)
        if choice and choice.action.purpose in ("move", "escape") and actor.status == "up":
            await _carry_out(stage, actor, choice)


async def stroll(stage: Stage[S], actor: Actor[S]) -> None:
    """One tick out of danger."""
    if actor.side == "party":
        await _follow(stage, actor)
        return
    mind = actor.mind
    if actor.conditions and (choice := _first(stage, actor, "escape")):
        await _carry_out(stage, actor, choice)
        stage.rules.stand_down(stage, actor)
    elif mind.lead != NOWHERE:
        mind.intent = "Looking into a noise"
        if not await _step(stage, actor, mind.lead):
            mind.lead = NOWHERE
    elif mind.patrol and stage.world.time % 2:
        mind.intent = "On patrol" if mind.patrol[1:] else "Keeping watch"
        if not await _step(stage, actor, mind.patrol[0]):
            mind.patrol.append(mind.patrol.pop(0))


async def stroll_through_round(stage: Stage[S], actor: Actor[S]) -> None:
    """A foe who is not in the fight has no turn to renew its movement, so this does."""
    stage.rules.stand_down(stage, actor)
    for _ in range(ROUND):
        await stroll(stage, actor)
        if actor.status != "up" or not stage.rules.movement(actor):
            return


async def _follow(stage: Stage[S], actor: Actor[S]) -> None:
    if choice := chore(stage, actor, _URGENT):
        await _carry_out(stage, actor, choice)
    elif actor.mind.order != "hold":
        leader = stage.leader
        gap = stage.field.paths.field(leader.cell)[actor.cell]
        for _ in range((gap > HEEL) + (gap > 2 * HEEL)):
            await _step(stage, actor, leader.cell)
        if gap <= HEEL and stage.field.is_hazard(actor.cell):
            await _step(stage, actor, stage.free_cell(actor.cell))
    stage.rules.stand_down(stage, actor)


def chore(stage: Stage[S], actor: Actor[S], aid_from: float) -> Choice[S] | None:
    """Something to see to out of danger: reloading, shaking off, or aid worth `aid_from`."""
    for purposes, least in ((("escape", "reload", "equip"), 0.0), (("aid",), aid_from)):
        known = repertoire(stage, actor).values()
        actions = [a for a in known if a.purpose in purposes and not a.barred(stage, actor)]
        best = tactics.best_here(stage, actor, actions)
        if best and best.worth >= least:
            return best
    return None


async def _step(stage: Stage[S], actor: Actor[S], goal: Cell) -> bool:
    """One hex, or two to get past a friend."""
    if actor.cell == goal or not can_walk(stage, actor):
        return False
    path = route(stage, actor, goal)
    path = path[: 2 if path and stage.at(path[0]) else 1]
    steps = affordable(stage, actor, path, stage.rules.movement(actor))
    await walk(stage, actor, steps)
    return bool(steps)


def _first(stage: Stage[S], actor: Actor[S], purpose: str) -> Choice[S] | None:
    known = repertoire(stage, actor).values()
    actions = [a for a in known if a.purpose == purpose and not a.barred(stage, actor)]
    return tactics.best_here(stage, actor, actions)


def _is_up(stage: Stage[S], number: int) -> bool:
    actor = stage.actor(number)
    return actor is not None and actor.status == "up"
