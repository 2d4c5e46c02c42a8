"""Getting away: in terror, for good, or not at all."""

from engine.hexes.grid import NOWHERE, Cell
from engine.minds.character import character_of
from engine.minds.choice import Choice
from engine.minds.morale import BADLY_HURT
from engine.minds.moves import Moves
from engine.minds.search import head_for
from engine.rules.conditions import drop
from engine.rules.movement import paths_for, route
from engine.rules.repertoire import objection
from engine.rules.stage import Stage
from engine.rules.stance import stance_of
from engine.world.actors import Actor
from engine.world.events import Dropped, Stance, Who

_GIVES_UP_RUNNING = 12


def cower[S](stage: Stage[S], actor: Actor[S]) -> Choice[S] | None:
    """A move to the cell that is farthest from what it fears."""
    sources = (stage.actor(affliction.source) for affliction in actor.conditions.values())
    threats = [source for source in sources if source and source.side != actor.side]
    threats, move = threats or stage.foes_in_sight(actor), stance_of(stage, actor).move
    if not threats or not move:
        return None
    character = character_of(stage.rules, actor.kind)
    cell = Moves(stage, actor, character, [], stage.rules.movement(actor)).away_from(threats)
    return None if objection(stage, actor, move, cell) else Choice(move, cell, motive="afraid")


def way_out[S](stage: Stage[S], actor: Actor[S]) -> Cell | None:
    """The nearest exit that no foe bars the way to."""
    if actor.mind.lost_for > _GIVES_UP_RUNNING:
        return None
    field = paths_for(stage, actor).field
    for cell in sorted(stage.scene.map.exits, key=lambda cell: field(cell)[actor.cell]):
        holder = stage.at(cell)
        if cell == actor.cell or (
            not (holder and holder.side != actor.side) and route(stage, actor, cell)
        ):
            return cell
    return None


def run_for[S](stage: Stage[S], actor: Actor[S], exit_cell: Cell) -> Choice[S] | None:
    stance, why = stance_of(stage, actor), "making for a way out"
    if stance.own and stance.own[1].purpose == "escape":
        return Choice(stance.own[1], NOWHERE, stance.own[0])
    if stance.move or actor.cell == exit_cell:
        return head_for(stage, actor, exit_cell, why)
    is_hale = stage.rules.vigour(actor) > BADLY_HURT
    return Choice(stance.hasten, NOWHERE, motive=why) if stance.hasten and is_hale else None


async def slip_away[S](stage: Stage[S], actor: Actor[S], start: Cell) -> None:
    """After running, it is gone if it is at an exit or out of sight. If it is stuck, it yields."""
    is_watched = any(stage.sees(foe, actor.cell) for foe in stage.foes_of(actor))
    if actor.cell in stage.scene.map.exits or not (is_watched or actor.part == "quarry"):
        await stage.rules.leave_scene(stage, actor)
        if actor.status == "up":
            stance: Stance = "foe" if actor.mind.spotted else "unseen"
            stance = "friend" if actor.side == "party" else stance
            stage.report(Dropped(Who(actor.id, actor.name, actor.named, stance), "get away"))
            stage.set_status(actor, "gone")
    elif actor.cell == start:
        surrender(stage, actor)


def surrender[S](stage: Stage[S], actor: Actor[S]) -> None:
    drop(stage, actor, "surrender")
