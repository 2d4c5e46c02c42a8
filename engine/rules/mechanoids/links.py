"""A Master and its detached drones: sight, control, upkeep, shutdown and docking."""

from engine.hexes.grid import Cell
from engine.rules.conditions import drop, shed
from engine.rules.mechanoids import body
from engine.rules.mechanoids.sheet import SHAKEN, Mech, MechStage
from engine.rules.movement import affordable, can_walk, route, walk
from engine.world.actors import NOBODY
from engine.world.commands import Prompt

PAID_ROUNDS = 3


def control_range(stage: MechStage, master: Mech) -> int:
    return 4 * body.chassis(stage, master).attributes.vigor


def in_control(stage: MechStage, master: Mech, cell: Cell) -> bool:
    near = stage.grid.distance(master.cell, cell) <= control_range(stage, master)
    return near and master.status == "up"


def out_of_touch(stage: MechStage, master: Mech, drone: Mech) -> str:
    """Why nanites cannot be beamed between them; empty if they can."""
    if not in_control(stage, master, drone.cell):
        return "Out of control range"
    return "" if stage.field.in_line(master.cell, drone.cell) else "Out of sight"


def drone_of(stage: MechStage, master: Mech, kind: str) -> Mech | None:
    """A detached drone that is running or shut down, but not wrecked."""
    drone = stage.roster.by_id.get(master.sheet.detached.get(kind, NOBODY))
    return drone if drone and drone.status in ("up", "down") else None


def drones_of(stage: MechStage, master: Mech) -> list[Mech]:
    return [drone for kind in master.sheet.detached if (drone := drone_of(stage, master, kind))]


def in_step(stage: MechStage, master: Mech) -> list[Mech]:
    """The synchronous drones that can copy their Master now."""
    found = []
    for number in master.sheet.detached.values():
        drone = stage.roster.by_id.get(number)
        if drone and drone.status == "up" and drone.sheet.link and drone.sheet.link.synchronous:
            is_able = SHAKEN not in drone.conditions and not stage.has(drone, "helpless")
            if is_able and not out_of_touch(stage, master, drone):
                found.append(drone)
    return found


async def keep_running(stage: MechStage, drone: Mech) -> None:
    """After the rounds that start-up paid for, 1 Power each: the Master's, or else its own."""
    link = drone.sheet.link
    master = stage.actor(link.master) if link else None
    if not link or drone.status != "up":
        return
    if not master or master.status != "up":
        _shut_down(stage, drone)
    elif link.rounds:
        link.rounds -= 1
    elif master.sheet.power and in_control(stage, master, drone.cell):
        if stage.is_played(master) and await stage.ask(master, _upkeep(stage, drone)):
            _shut_down(stage, drone)
        else:
            master.sheet.power -= 1
    elif drone.sheet.power:
        drone.sheet.power -= 1
    else:
        _shut_down(stage, drone)


def _upkeep(stage: MechStage, drone: Mech) -> Prompt:
    question = f"Spend 1 Power to keep the {stage.creature(drone).name} running?"
    return Prompt("upkeep", question, ("Keep it running", "Let it stop"))


async def keep_station(stage: MechStage, drone: Mech) -> None:
    """A synchronous drone's turn is only to stay by its Master."""
    master = stage.actor(drone.sheet.link.master) if drone.sheet.link else None
    if master and can_walk(stage, drone) and in_control(stage, master, drone.cell):
        path = route(stage, drone, master.cell)[:-1]
        await walk(stage, drone, affordable(stage, drone, path, drone.sheet.turn.move))


def cut(stage: MechStage, master: Mech) -> None:
    """Its drones stop when a Master falls, so they never keep a fight going."""
    for drone in drones_of(stage, master):
        if drone.status == "up":
            _shut_down(stage, drone)


def recall(stage: MechStage, actor: Mech) -> None:
    """Out of danger drones dock, and give back what is in their batteries."""
    link = actor.sheet.link
    master = stage.actor(link.master) if link else actor
    if not master or not master.sheet.detached:
        return
    is_lost = master.is_npc and master.status in ("down", "dead")
    for kind in list(master.sheet.detached):
        drone = drone_of(stage, master, kind)
        if not drone or is_lost:
            # Its number may be someone else's in the next fight.
            master.sheet.detached[kind] = NOBODY
        elif actor is master or actor is drone:
            del master.sheet.detached[drone.kind]
            limit = body.chassis(stage, master).power
            master.sheet.power = min(limit, master.sheet.power + drone.sheet.power)
            stage.set_status(drone, "gone")
            shed(stage, drone, all_of_them=True)


def _shut_down(stage: MechStage, drone: Mech) -> None:
    drop(stage, drone, "lose power")
