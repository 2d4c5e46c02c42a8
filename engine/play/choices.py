"""Actions that only the player has: orders, leaving and resting."""

from engine.hexes.grid import Cell
from engine.play import departures, objectives, overland
from engine.play.matters import gambits
from engine.play.matters.parleys import Hail
from engine.play.skulking import Distract, Sneak, Subdue
from engine.rules.action import Action
from engine.rules.alarm import alert
from engine.rules.repertoire import repertoire
from engine.rules.stage import Stage, called
from engine.story import clocks, company
from engine.story.prose import fresh, relate
from engine.world.actors import NOBODY, Actor, Order

WARD_REACH = 6
_ORDERS: dict[Order, tuple[str, str, str]] = {
    "follow": ("Follow me", "Companions keep close, and fight as they think best.", "With me!"),
    "hold": ("Hold here", "Companions stay put, and attack what they can reach.", "Hold there!"),
    "attack": ("Attack that", "Companions go for one foe before all others.", "Get that one!"),
    "fall-back": ("Fall back", "Companions get out of danger, near you.", "Fall back!"),
}


def _followers[S](stage: Stage[S]) -> list[Actor[S]]:
    party = stage.standing("party")
    return [actor for actor in party if actor.id != stage.world.leader and actor.part != "ward"]


class GiveOrder[S](Action[S]):
    purpose, reach = "order", 99

    def __init__(self, order: Order) -> None:
        self.order, self.key = order, f"order:{order}"
        name, self.about, self.cry = _ORDERS[order]
        self.name, self.aim = f"Order: {name}", "foe" if order == "attack" else "self"

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "" if _followers(stage) else "Nobody to give orders to"

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        target = stage.at(cell) if self.aim == "foe" else None
        for follower in _followers(stage):
            follower.mind.order, follower.mind.focus = self.order, target.id if target else NOBODY
        stage.say(actor, f"call, “{self.cry}”")
        if target:
            alert(stage, target, actor.cell, surprised=True)


class TakeOver[S](Action[S]):
    key, name, purpose, aim, reach = "lead", "Switch to a companion", "order", "friend", 99
    about = "Play a companion, and let the engine play you."

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "Not in a fight" if stage.scene.fight else ""

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        other = stage.at(cell)
        return "" if other and other.is_member and other is not actor else "No companion there"

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        other = stage.at(cell)
        assert other
        stage.world.leader = other.id
        stage.tell(f"You now play {other.name}.", "story")


class HandOver[S](Action[S]):
    purpose, aim, effort, reach = "equip", "friend", "free", 2

    def __init__(self, item: str, name: str) -> None:
        self.item, self.key, self.name = item, f"give:{item}", f"Give: {name}"
        self.about = "Hand it to a companion beside you."

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        other = stage.friend_at(actor, cell)
        if not other or not other.is_member or other is actor:
            return "No companion there"
        return super().refuses(stage, actor, cell, origin)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        other, gear = stage.friend_at(actor, cell), stage.library.gear[self.item]
        assert other
        count = min(actor.gear[self.item], gear.bundle)
        stage.give(actor, self.item, -count)
        stage.give(other, self.item, count)
        stage.say(actor, f"give the {gear.name} to $target", other)


class Leave[S](Action[S]):
    key, name, purpose = "leave", "Leave", "story"
    about = "Take the party out by this exit. With the objective still open, it is a retreat."

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        if actor.cell not in stage.scene.map.exits:
            return "Stand on an exit first"
        ward = objectives.playing(stage, "ward")
        if ward and ward.status == "up" and stage.grid.distance(ward.cell, actor.cell) > WARD_REACH:
            return f"Wait for {called(ward)}"
        return stage.profile(actor).flags.get("helpless", "")

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        for member in stage.standing("party") if stage.scene.fight else ():
            await stage.rules.leave_scene(stage, member)
        # With nobody left to carry the others, it is a defeat like any other.
        if any(member.status == "up" for member in stage.members()):
            await departures.depart(stage)


class Breather[S](Action[S]):
    key, name, purpose = "breather", "Take a breather", "story"
    about = "Clear wounds and get the fallen up. Every clock ticks once."

    def cost(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "1 tick"

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        story = stage.world.story
        if story.phase == "scene":
            if stage.scene.fight or any(map(stage.is_shown, stage.standing("foes"))):
                return "Not with foes about"
            if objectives.rounds_left(stage) is not None:
                return "There is no time"
        if not company.needs_rest(stage):
            return "Nobody needs one"
        return clocks.too_long(stage, story.tick_hours)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        relate(stage, fresh(stage, stage.library.setting.breathers))
        company.mend(stage)
        clocks.pass_time(stage, stage.world.story.tick_hours)


def on_the_road[S](stage: Stage[S]) -> list[Action[S]]:
    own = repertoire(stage, stage.leader).values()
    kit = [one for one in own if one.aim == "self" and one.purpose in ("equip", "aid")]
    return [*overland.actions(stage), Breather(), *kit]


def in_scene[S](stage: Stage[S]) -> list[Action[S]]:
    actions: list[Action[S]] = [Hail(), *gambits.on_offer(stage), Distract(), Subdue(), Sneak()]
    actions += [Breather(), Leave()]
    if len(stage.standing("party")) > 1:
        actions += [GiveOrder(order) for order in _ORDERS]
    if len(stage.members()) > 1:
        actions.append(TakeOver())
        actions += [HandOver(item, stage.library.gear[item].name) for item in stage.leader.gear]
    return actions
