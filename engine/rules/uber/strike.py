"""Rolling an attack. One roll settles both whether it hits and how hard."""

from abc import abstractmethod

from engine.hexes.grid import Cell
from engine.rules.outcomes import push
from engine.rules.strikes import Strike, result_of
from engine.rules.uber import chart, defence, mighty, modifiers, morale, pool
from engine.rules.uber.blow import Defence, Plan
from engine.rules.uber.entries import Option
from engine.rules.uber.hero_points import buy_success
from engine.rules.uber.pool import Faces, Throw
from engine.rules.uber.sheet import Fighter, Sheet, UberStage
from engine.rules.uber.wounds import inflict
from engine.world.events import Modifiers, Roll

_NO_THROW = Throw(0)


class PoolStrike(Strike[Sheet]):
    option: Option
    can_stray: bool

    @abstractmethod
    def plan(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Plan: ...

    @abstractmethod
    def reasons(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> tuple[Modifiers, Modifiers]:
        """A plan's dice and its Protection, by name."""

    async def deliver(self, stage: UberStage, actor: Fighter, target: Fighter) -> None:
        """An area is rolled once for each size of pool that its victims face."""
        option, origin, cell = self.option, actor.cell, target.cell
        victims = self.victims(stage, actor, target, origin)
        # Everything is worked out before the first victim falls, or is thrown back.
        plans = [self.plan(stage, actor, victim, origin, cell) for victim in victims]
        reasons = {
            victim.id: self.reasons(stage, actor, victim, origin, cell)
            for victim in (victims if stage.watched else ())
        }
        if self.is_scarce and self.item in actor.gear:
            stage.give(actor, self.item, -1)
        rolled: dict[int, tuple[Throw, Faces]] = {}
        first = None
        for victim, plan in zip(victims, plans, strict=True):
            if victim.status != "up":
                continue
            chosen, size = plan.defence, plan.size
            if stage.is_played(victim):
                chosen = await defence.choose(stage, victim, plan, option)
                size = plan.against(chosen)
            else:
                defence.declare(stage, victim, plan.target.defences.standing, chosen)
            if size not in rolled or not modifiers.is_area(option):
                rolled[size] = pool.cast(stage.dice_of(actor, "Attack"), size)
            throw, faces = rolled[size]
            first = first or throw
            rolls: tuple[Roll, ...] = ()
            if reasons:
                rolls = (plan.pool(*reasons[victim.id], chosen).shown(throw, faces),)
            await self._land(stage, actor, victim, plan.target.body, throw, rolls, victim is target)
        first = first or _NO_THROW
        if first.botch and self.can_stray and stage.grid.distance(origin, cell) > 1:
            await self._stray(stage, actor, target)
        mighty.pay_for(stage, actor, option, first)
        await self.resound(stage, origin, cell, first.score if option.type == "lethal" else 0)

    async def _land(
        self,
        stage: UberStage,
        actor: Fighter,
        victim: Fighter,
        body: chart.Body,
        throw: Throw,
        rolls: tuple[Roll, ...],
        is_target: bool,
    ) -> None:
        successes = throw.score
        if is_target and not throw.botch and stage.is_played(actor):
            successes += await _buy_a_level(stage, actor, body, successes)
        is_hit = chart.level_of(successes, body.attribute) > chart.NO_EFFECT
        result = result_of(is_hit, throw.critical, throw.botch and is_target)
        self.announce(stage, actor, victim, rolls, result, is_target=is_target)
        sheet = victim.sheet
        if self.melee and actor.id not in sheet.bout.assailants:
            sheet.bout.assailants.append(actor.id)
        if not is_hit:
            morale.note_attack(victim, morale.ATTACKED)
            return
        if sheet.hero_points != body.hero_points:
            body = body._replace(hero_points=sheet.hero_points)
        fate = await inflict(stage, victim, body, successes)
        is_gruesome = fate.wound == chart.KILLED and (throw.critical or self.radius)
        morale.note_attack(victim, morale.GRUESOME if is_gruesome else morale.HIT)
        await self.follow_through(stage, actor, victim, int(fate.wound > body.wound))
        if fate.stunned and "recoil" in self.option.properties and victim.status == "up":
            await push(stage, victim, actor.cell, 1)

    async def _stray(self, stage: UberStage, actor: Fighter, target: Fighter) -> None:
        """A Botched shot into a melee is rolled again, at a friend who has no warning."""
        if not (bystanders := modifiers.in_the_way(stage, actor, target)):
            return
        friend = stage.dice.choice(bystanders)
        aim = stage, actor, friend, actor.cell, friend.cell
        armour = modifiers.armour(stage, self.option, friend)
        plan = self.plan(*aim)
        throw, rolls = plan.pool(self.reasons(*aim)[0], armour, Defence()).roll(stage, actor)
        stage.tell("The shot goes astray.", "bad", at=friend.cell)
        await self._land(stage, actor, friend, plan.target.body, throw, rolls, is_target=False)


async def _buy_a_level(stage: UberStage, actor: Fighter, body: chart.Body, successes: int) -> bool:
    level, better = (chart.level_of(successes + more, body.attribute) for more in (0, 1))
    column = chart.LETHAL if body.type == "lethal" else chart.SUBDUAL
    return better > level and await buy_success(stage, actor, f"make it {column[better]}")
