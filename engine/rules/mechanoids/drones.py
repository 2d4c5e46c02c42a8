"""Starting drones, and beaming Power to them and back."""

from typing import Literal

from engine.hexes.grid import Cell
from engine.hexes.zones import cells_in
from engine.rules.action import Action
from engine.rules.conditions import get_up
from engine.rules.display import Forecast
from engine.rules.mechanoids import body, budget, checks, links
from engine.rules.mechanoids.acing import Trait
from engine.rules.mechanoids.build import build_of
from engine.rules.mechanoids.entries import BEAM, START_UP, Chassis
from engine.rules.mechanoids.power import POWER_WORTH
from engine.rules.mechanoids.sheet import Link, Mech, MechStage, Sheet
from engine.rules.movement import within_reach
from engine.rules.outcomes import follow

Need = Literal["docked", "stopped", "starved", ""]
_ROUND_OF_HELP = 0.36
"""What a mind expects a drone to gain in a round, by its attacks and the fire that it draws."""
_NO_BAND = -1
"""Drones are left out when a band counts its losses."""


def need_of(stage: MechStage, master: Mech, kind: str) -> Need:
    """What keeps a drone from fighting, if its Master could put that right from here."""
    if kind not in master.sheet.detached:
        return "docked"
    drone = links.drone_of(stage, master, kind)
    if not drone:
        return ""
    is_fed = drone.sheet.power or not build_of(stage.rules, kind).is_thirsty
    if (drone.status == "up" and is_fed) or links.out_of_touch(stage, master, drone):
        return ""
    return "starved" if drone.status == "up" else "stopped"


class StartUp(Action[Sheet]):
    """Detaches a docked drone, or restarts by beam one that has shut down."""

    purpose, needs_fight = "prepare", True

    def __init__(self, drone: Chassis, *, synchronous: bool) -> None:
        self.drone, self.synchronous = drone, synchronous
        mode = "synchronous" if synchronous else "autonomous"
        self.key, self.name = f"{mode}:{drone.id}", f"Start {drone.name}: {mode}"
        role = f"It has its own card, and its program is to {drone.program}."
        if synchronous:
            role = "It stays by you and attacks what you do, with your skill; each is at −2."
        self.about = f"A Vigor roll buys 3 rounds, then 1 Power each. A raise is free. {role}"
        self.about += " It takes more Power to fill its battery." * drone.is_thirsty

    def cost(self, stage: MechStage, actor: Mech) -> str:
        action = "" if "start-up" in actor.sheet.turn.done else "Action + "
        return f"{action}{self._power(actor)} Power"

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        turn = actor.sheet.turn
        if self.drone.id in actor.sheet.detached:
            drone = links.drone_of(stage, actor, self.drone.id)
            if not drone or drone.status == "up":
                return "Already running" if drone else "Wrecked"
            if reason := links.out_of_touch(stage, actor, drone):
                return reason
        if self.drone.id in turn.done:
            return "Already tried this turn"
        unpaid = turn.denied if "start-up" in turn.done else budget.lacks(actor, "action")
        return budget.short_of_power(actor, self._power(actor)) or unpaid

    def forecast(self, stage: MechStage, actor: Mech, cell: Cell) -> Forecast:
        return checks.chance_of(self._trait(stage, actor))

    def tempts(self, stage: MechStage, actor: Mech) -> bool:
        """Spare nodes make a synchronous drone the better."""
        is_better = body.chassis(stage, actor).multi_nodal > 1 or not self.drone.program
        need = need_of(stage, actor, self.drone.id)
        return self.synchronous == is_better and need in ("docked", "stopped")

    def worth(self, stage: MechStage, actor: Mech, cell: Cell, origin: Cell) -> float:
        """More foes mean more rounds of use."""
        work = 0
        for foe in stage.foes_in_sight(actor):
            if foe.mind.alert and not foe.mind.routed:
                work += 1 + 2 * build_of(stage.rules, foe.kind).frame.wild_card
        rounds = min(work + (work > 1), links.PAID_ROUNDS + (actor.sheet.power > 3))
        gain = self._trait(stage, actor).chance() * rounds * _ROUND_OF_HELP
        return gain - POWER_WORTH * self._power(actor)

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        turn = actor.sheet.turn
        actor.sheet.power -= self._power(actor)
        started, rolls = await checks.make(stage, actor, self._trait(stage, actor))
        if started < 2 and "start-up" not in turn.done:
            budget.pay(actor, "action", "start-up")
        turn.done += (self.drone.id,)
        if stage.watched:
            stage.say(actor, self._told(started), None, rolls, started > 0)
        if not started:
            return
        drone = links.drone_of(stage, actor, self.drone.id) or self._detach(stage, actor)
        drone.sheet.link = Link(
            master=actor.id, synchronous=self.synchronous, rounds=links.PAID_ROUNDS
        )
        get_up(stage, drone)
        fight = stage.scene.fight
        if started > 1 and fight and drone.id not in fight.order[fight.turn :]:
            fight.order.insert(fight.turn + 1, drone.id)

    def _told(self, started: int) -> str:
        if not started:
            return f"waste Power on a {self.drone.name} that will not start"
        mode = "a synchronous" if self.synchronous else "an autonomous"
        return f"start {mode} {self.drone.name}" + ", in no time at all" * (started > 1)

    def _detach(self, stage: MechStage, master: Mech) -> Mech:
        beside = within_reach(stage, master, 1) ^ 1 << master.cell
        drone = stage.enlist(self.drone, master.side, (cells_in(beside) or [master.cell])[0])
        drone.part, drone.name = "extra" if master.is_npc else "ally", self.drone.name
        if master.is_npc or stage.scene.skirmish:
            drone.name, drone.named = f"{master.name}'s {self.drone.name}", master.named
        follow(stage, drone, master)
        drone.mind.band = _NO_BAND
        drone.sheet.power = min(self.drone.power, master.sheet.power) * self.drone.is_thirsty
        master.sheet.power -= drone.sheet.power
        master.sheet.detached[self.drone.id] = drone.id
        return drone

    def _power(self, actor: Mech) -> int:
        return START_UP + BEAM * (self.drone.id in actor.sheet.detached)

    def _trait(self, stage: MechStage, actor: Mech) -> Trait:
        return body.attribute(stage, actor, "vigor").plus(body.multi_action(actor))


class Beam(Action[Sheet]):
    """Moves as much Power as will fit, and the sender pays 1 more."""

    purpose, effort, needs_fight, is_settled = "prepare", "free", True, False

    def __init__(self, drone: Chassis, *, back: bool) -> None:
        self.drone, self.back = drone, back
        self.key = f"{'reclaim' if back else 'beam'}:{drone.id}"
        self.name = f"Beam Power {'from' if back else 'to'} {drone.name}"
        self.about = "A battery feeds a drone's weapon, and keeps it going out of your control."

    def cost(self, stage: MechStage, actor: Mech) -> str:
        drone = links.drone_of(stage, actor, self.drone.id)
        amount = self._amount(stage, actor, drone) if drone else 0
        return f"{amount + BEAM} Power" if amount > 0 and not self.back else "Free"

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        drone = links.drone_of(stage, actor, self.drone.id)
        if not drone:
            return "Not detached"
        futile = "" if self._amount(stage, actor, drone) > 0 else "No Power to send, or no room"
        return links.out_of_touch(stage, actor, drone) or futile

    def tempts(self, stage: MechStage, actor: Mech) -> bool:
        return need_of(stage, actor, self.drone.id) == ("stopped" if self.back else "starved")

    def worth(self, stage: MechStage, actor: Mech, cell: Cell, origin: Cell) -> float:
        drone = links.drone_of(stage, actor, self.drone.id)
        if not drone or not stage.foes_in_sight(actor):
            return 0.0
        return 0.05 if self.back else _ROUND_OF_HELP * self._amount(stage, actor, drone)

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        drone = links.drone_of(stage, actor, self.drone.id)
        assert drone
        amount = self._amount(stage, actor, drone)
        sender, receiver = (drone, actor) if self.back else (actor, drone)
        sender.sheet.power -= amount + BEAM
        receiver.sheet.power += amount
        way = "back from" if self.back else "to"
        stage.say(actor, f"beam {amount} Power {way} the {self.drone.name}")

    def _amount(self, stage: MechStage, actor: Mech, drone: Mech) -> int:
        sender, receiver = (drone, actor) if self.back else (actor, drone)
        room = body.chassis(stage, receiver).power - receiver.sheet.power
        return min(room, sender.sheet.power - BEAM)


def start_ups(drone: Chassis) -> list[StartUp]:
    modes = (False, True) if drone.program else (True,)
    return [StartUp(drone, synchronous=mode) for mode in modes]
