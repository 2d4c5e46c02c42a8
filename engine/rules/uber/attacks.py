"""An attack with one option, as an action: its price, its plan and its worth."""

from collections.abc import Hashable
from copy import copy

from engine.hexes.grid import Cell
from engine.rules.circumstances import total
from engine.rules.display import Term, to_reach
from engine.rules.repertoire import objection
from engine.rules.strikes import Prospect, Spread, Strike
from engine.rules.uber import chart, held, keys, mighty, modifiers
from engine.rules.uber.blow import Blow, Plan, Target, plan_of, target_of
from engine.rules.uber.build import mighty_dice
from engine.rules.uber.defence import defences
from engine.rules.uber.entries import Option
from engine.rules.uber.perils import is_immune
from engine.rules.uber.sheet import Fighter, Sheet, UberStage
from engine.rules.uber.strike import PoolStrike
from engine.rules.uber.turns import spend_action
from engine.rules.uber.wounds import body_of
from engine.world.events import Modifiers


class Attack(PoolStrike):
    about = "Roll its dice, less the target's Protection, and read the successes on the chart."

    def __init__(self, option: Option) -> None:
        self.option = self.arms = option
        self.use_gear("Attack", option)
        self.reach = option.cone or max(1, option.range, option.max_range)
        self.melee, self.can_stray = not option.range, modifiers.can_stray(option)
        self.loud = not self.melee and "silent" not in option.properties
        self.is_scarce = "one-shot" in option.properties
        if modifiers.is_area(option):
            self.cover(Spread("cone" if option.cone else "burst", option.cone or option.radius))
        self._supposed = 0
        self._suppositions: dict[int, Attack] = {}
        self._dice: dict[Hashable, int] = {}
        self._blows: dict[Hashable, Blow] = {}
        self._targets: dict[Hashable, Target] = {}

    @property
    def edges(self) -> tuple[int, ...]:
        base = self.option.range
        nearer = range(modifiers.doublings(self.reach, base) if base else 0)
        return *(base << doubling for doubling in nearer), self.reach

    def supposing(self, dice: int) -> Attack:
        """The same attack with more dice, or fewer."""
        if dice not in self._suppositions:
            self._suppositions[dice] = copy(self)
            self._suppositions[dice]._supposed = dice
        return self._suppositions[dice]

    def cost(self, stage: UberStage, actor: Fighter) -> str:
        drain = self._drain(actor)
        return "Action" + f" + {drain} MDP" * bool(drain)

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        return stage.rules.lacks(actor, "action") or self.unready(stage, actor)

    def unready(self, stage: UberStage, actor: Fighter) -> str:
        flags = stage.profiles[actor.id].flags
        if "no-reach" in flags and "long" in self.option.properties:
            return "No room to use it"
        if "disarmed" in flags and self.item in actor.gear:
            return flags["disarmed"]
        drain = self._drain(actor)
        is_short = drain and drain > mighty_dice(stage.library, actor)
        return "Not enough Mighty Dice" if is_short else ""

    def dice(self, stage: UberStage, actor: Fighter) -> int:
        """What the attacker brings, whatever the target."""
        key = stage.footing_on(actor), keys.poise(stage, actor)
        if (dice := self._dice.get(key)) is None:
            dice = total(modifiers.own_dice(stage, actor, self.option))
            stage.rules.memory.keep(self._dice, key, dice)
        return dice + self._supposed

    def plan(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Plan:
        """The attacker, the circumstances and the victim vary apart, so each is kept apart."""
        spot, profile = stage.field.lie.spot(victim.cell), stage.profiles[victim.id]
        hexes = spot.distances[origin]
        source = aimed_at if self.radius else origin
        if aimed_at != victim.cell:
            hexes = stage.grid.distance(origin, aimed_at)
        cover = spot.distances[source] > 1 and spot.cover[source] + 1
        now = modifiers.circumstances(stage, actor, victim, origin)
        seen = profile, spot.nature, victim.mind.alert
        key: Hashable = seen, stage.footing_on(actor), self._bands[hexes], cover, now
        if (blow := self._blows.get(key)) is None:
            blow = self._blow(stage, actor, victim, origin, aimed_at)
            stage.rules.memory.keep(self._blows, key, blow)
        key = seen, keys.posture(victim)
        if (target := self._targets.get(key)) is None:
            target = stage.rules.memory.keep(self._targets, key, self._target(stage, victim))
        modifier, protection, piercing, may_stray = blow
        return plan_of(self.dice(stage, actor) + modifier, protection, piercing, may_stray, target)

    def reasons(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> tuple[Modifiers, Modifiers]:
        situation, protection = self._modifiers(stage, actor, victim, origin, aimed_at)
        return modifiers.own_dice(stage, actor, self.option) + situation, protection

    def matchup(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Hashable:
        odds = self.plan(stage, actor, victim, origin, aimed_at).odds
        return (odds, stage.plight(victim)) if self.option.on_wound else odds

    def prospect(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Prospect:
        return self.plan(stage, actor, victim, origin, aimed_at).odds

    def net(self, stage: UberStage, actor: Fighter, gain: float) -> float:
        burns = self.option.burns
        return gain - min(gain / 2, burns * mighty.DIE_WORTH) if burns else gain

    def terms(
        self, stage: UberStage, actor: Fighter, target: Fighter, origin: Cell
    ) -> tuple[Term, ...]:
        plan = self.plan(stage, actor, target, origin, target.cell)
        reasons, body = self.reasons(stage, actor, target, origin, target.cell), plan.target.body
        stuns, wounds = chart.thresholds(body.attribute)
        verb = {"lethal": "Wounds", "subdual": "Shocks", "drain": "Drains 2"}[body.type]
        return (
            plan.pool(*reasons, plan.defence).term(),
            to_reach("Hits on", stuns),
            to_reach(f"{verb} on", wounds),
        )

    def pay(self, stage: UberStage, actor: Fighter) -> None:
        spend_action(actor)

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        if held.holders(stage, actor):
            await held.interrupt(stage, actor, attacking=True)
            if actor.status != "up" or objection(stage, actor, self, cell):
                return
        await super().perform(stage, actor, cell)

    def _blow(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Blow:
        situation, protection = self._modifiers(stage, actor, victim, origin, aimed_at)
        may_stray = self.can_stray and modifiers.circumstances(stage, actor, victim, origin)[-1]
        piercing = "piercing" in self.option.properties
        return Blow(total(situation), total(protection), piercing, may_stray)

    def _target(self, stage: UberStage, victim: Fighter) -> Target:
        option = self.option
        return target_of(
            body_of(stage, victim, option.type, option.effect, option.resisted_by),
            defences(stage, victim, option),
            is_immune(stage, victim, option.element, option.effect),
        )

    def _modifiers(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> tuple[Modifiers, Modifiers]:
        option, now = self.option, modifiers.circumstances(stage, actor, victim, origin)
        hexes, source = stage.grid.distance(origin, aimed_at), aimed_at if self.radius else origin
        return (
            modifiers.situation(stage, actor, option, victim, hexes, now),
            modifiers.protection(stage, actor, option, victim, source, now[-1]),
        )

    def _drain(self, actor: Fighter) -> int:
        return self.option.burns + mighty.PUSH_COSTS[actor.sheet.turn.push]


def attack_of(strike: Strike[Sheet]) -> Attack:
    assert isinstance(strike, Attack)
    return strike
