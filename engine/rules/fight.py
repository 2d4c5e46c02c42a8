"""The fight loop: rounds, turns, and what happens at the edges of each."""

from typing import Protocol

from engine.hexes.grid import Cell
from engine.rules import hazards
from engine.rules.action import Action
from engine.rules.conditions import expire
from engine.rules.outcomes import Cause, apply, eventful, meet_terrain, trigger
from engine.rules.stage import Stage
from engine.world.actors import NOBODY, Actor
from engine.world.events import RoundBegan
from engine.world.state import ROUND, Fight


class Referee[S](Protocol):
    """What the loop leaves to whoever runs the fight."""

    async def act(self, actor: Actor[S]) -> bool:
        """Plays an actor's turn; or returns False, to wait for the player."""

    async def between_rounds(self) -> None: ...

    def is_over(self) -> bool: ...


def open_fight[S](stage: Stage[S], opener: Actor[S] | None = None) -> None:
    stage.scene.fight = Fight(opener=opener.id if opener else NOBODY)
    stage.scene.fought = True


def close_fight[S](stage: Stage[S]) -> None:
    stage.scene.fight = None
    stage.scene.pressed_at = stage.world.time
    # An encounter's results are read off the field as the fight leaves it.
    for actor in () if stage.scene.skirmish else stage.world.actors:
        stage.rules.stand_down(stage, actor)


def acting[S](stage: Stage[S]) -> Actor[S] | None:
    fight = stage.scene.fight
    return stage.actor(fight.order[fight.turn]) if fight and fight.acting else None


async def carry_on[S](stage: Stage[S], referee: Referee[S]) -> None:
    """Runs the fight until it is over or the player must decide."""
    while fight := stage.scene.fight:
        if referee.is_over():
            close_fight(stage)
        elif fight.acting:
            actor = stage.roster.by_id[fight.order[fight.turn]]
            if actor.status == "up" and not await referee.act(actor):
                return
            close_turn(stage)
        elif fight.turn + 1 < len(fight.order):
            fight.turn += 1
            actor = stage.roster.by_id[fight.order[fight.turn]]
            if actor.status in ("up", "down"):
                await open_turn(stage, actor)
                fight.acting = True
                if actor.status != "up":
                    close_turn(stage)
        else:
            if fight.round:
                stage.world.time = (stage.round + 1) * ROUND
                await hazards.pass_round(stage)
                await referee.between_rounds()
            if not referee.is_over():
                _open_round(stage, fight)


def _open_round[S](stage: Stage[S], fight: Fight) -> None:
    present = [a for a in stage.world.actors if a.mind.alert and a.status in ("up", "down")]
    order = stage.rules.turn_order(stage, present)
    if not fight.round and fight.opener != NOBODY:
        order.sort(key=lambda actor: actor.id != fight.opener)
    fight.round += 1
    fight.order, fight.turn = [actor.id for actor in order], -1
    if stage.watched:
        standing = tuple(stage.who(actor) for actor in order if actor.status == "up")
        stage.report(RoundBegan(fight.round, standing))


async def open_turn[S](stage: Stage[S], actor: Actor[S]) -> None:
    """What befalls an actor once a round, in a fight or out of one."""
    stage.ledger.blame(None)
    if actor.status == "up" and eventful(stage, actor) >> actor.cell & 1:
        await meet_terrain(stage, actor)
    if actor.status == "up" and stage.profiles[actor.id].triggers:
        await trigger(stage, actor, "turn", actor)
    if actor.status == "up" and stage.scene.fight:
        profiles = stage.profiles
        if bearers := [foe for foe in stage.foes_of(actor) if profiles[foe.id].has_aura]:
            await _meet_auras(stage, actor, bearers)
    await stage.rules.begin_turn(stage, actor)


def close_turn[S](stage: Stage[S]) -> None:
    actor, fight = acting(stage), stage.scene.fight
    if actor and fight:
        if actor.conditions:
            expire(stage, actor)
        stage.rules.end_turn(stage, actor)
        fight.acting = False


async def _meet_auras[S](stage: Stage[S], actor: Actor[S], bearers: list[Actor[S]]) -> None:
    met: set[str] = set()
    for foe in bearers:
        triggers = stage.profiles[foe.id].triggers
        for name, aura in (*triggers.get("first-sight", ()), *triggers.get("aura", ())):
            in_reach = not aura.reach or stage.grid.distance(actor.cell, foe.cell) <= aura.reach
            key = f"{aura.on}:{name}"
            if key in met or key in actor.spent or not in_reach or not stage.sees(actor, foe.cell):
                continue
            met.add(key)
            if aura.on == "first-sight":
                actor.spent[key] = 1
            await apply(stage, aura.effects, Cause(name, foe), actor.cell, actor)


class EndTurn[S](Action[S]):
    key, name, purpose = "wait", "End turn", "story"
    about = "Let the others act. Out of danger, a moment passes."

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        close_turn(stage)
