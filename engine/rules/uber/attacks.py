"""An attack with one option. One roll settles both whether it hits and how hard."""

from engine.dice.odds import Odds, mapped, mean
from engine.entries.library import shaped
from engine.hexes.grid import Cell
from engine.rules.appraisal import FRIENDLY_FIRE
from engine.rules.circumstances import named
from engine.rules.demolition import Demolish
from engine.rules.display import Term, to_reach
from engine.rules.outcomes import push
from engine.rules.repertoire import objection
from engine.rules.strikes import Prospect, Spread, Strike, result_of
from engine.rules.uber import chart, defence, held, mighty, modifiers, morale, pool
from engine.rules.uber.build import mighty_dice
from engine.rules.uber.defence import Blow
from engine.rules.uber.entries import Option
from engine.rules.uber.hero_points import buy_success
from engine.rules.uber.perils import is_immune
from engine.rules.uber.pool import Pool, Throw
from engine.rules.uber.sheet import Fighter, Sheet, UberStage
from engine.rules.uber.turns import spend_action
from engine.rules.uber.wounds import body_of, inflict
from engine.world.events import Roll

_STRAY_SHOT = 0.3
"""About what share of a friend's strength a Botched shot into a melee takes."""


class Attack(Strike[Sheet]):
    about = "Roll its dice, less the target's Protection, and read the successes on the chart."

    def __init__(self, option: Option, supposing: int = 0) -> None:
        """`supposing` is dice that a mind is thinking of adding."""
        self.option = self.arms = option
        self.supposing = supposing
        self.use_gear("Attack", option)
        self.reach = option.cone or max(1, option.range, option.max_range)
        self.melee = not option.range
        self.loud = not self.melee and "silent" not in option.properties
        self.is_scarce = "one-shot" in option.properties
        if modifiers.is_area(option):
            self.cover(Spread("cone" if option.cone else "burst", option.cone or option.radius))

    def cost(self, stage: UberStage, actor: Fighter) -> str:
        drain = self._drain(actor)
        return "Action" + f" + {drain} MDP" * bool(drain)

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        return stage.rules.lacks(actor, "action") or self.unready(stage, actor)

    def unready(self, stage: UberStage, actor: Fighter) -> str:
        flags = stage.profile(actor).flags
        if "long" in self.option.properties and "no-reach" in flags:
            return "No room to use it"
        if self.item in actor.gear and "disarmed" in flags:
            return flags["disarmed"]
        short = self._drain(actor) > mighty_dice(stage.library, actor)
        return "Not enough Mighty Dice" if short else ""

    def blow(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Blow:
        option, turn = self.option, actor.sheet.turn
        dice = modifiers.own_dice(stage, actor, option) + named(
            ("Push", turn.push + turn.sacrifice + self.supposing),
            ("Aim", modifiers.AIM * (turn.aimed and origin == actor.cell)),
        )
        dice += modifiers.situation(stage, actor, option, victim, origin, aimed_at)
        if is_immune(stage, victim, option.element, option.effect):
            dice = (("Immune", 0),)
        return Blow(
            dice,
            modifiers.protection(stage, actor, option, victim, origin, aimed_at),
            "piercing" in option.properties,
            body_of(stage, victim, option.type, option.effect, option.resisted_by),
            *defence.defences(stage, victim, option),
            defence.die_worth(victim),
        )

    def prospect(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Prospect:
        blow = self.blow(stage, actor, victim, origin, aimed_at)
        chosen = defence.sensible(blow)
        odds = chart.prospect(blow.pool(chosen).size, blow.body)
        # Dice that the victim is made to spend on defence are a gain too.
        forced = blow.die_worth * (chosen.dice - blow.standing.dice)
        return odds._replace(share=odds.share + forced)

    def gain(self, stage: UberStage, actor: Fighter, target: Fighter, origin: Cell) -> float:
        gain = super().gain(stage, actor, target, origin)
        if modifiers.in_the_way(stage, actor, self.option, target, origin):
            blow = self.blow(stage, actor, target, origin, target.cell)
            throws = pool.odds(blow.pool(defence.sensible(blow)).size)
            gain -= FRIENDLY_FIRE * _STRAY_SHOT * mean(throws, lambda throw: throw.botch)
        if self.option.burns:
            gain -= min(gain / 2, self.option.burns * mighty.mighty_worth(stage, actor))
        return gain

    def terms(
        self, stage: UberStage, actor: Fighter, target: Fighter, origin: Cell
    ) -> tuple[Term, ...]:
        blow = self.blow(stage, actor, target, origin, target.cell)
        stuns, wounds = chart.thresholds(blow.body.attribute)
        verb = {"lethal": "Wounds", "subdual": "Shocks", "drain": "Drains 2"}[blow.body.type]
        return (
            blow.pool(defence.sensible(blow)).term(),
            to_reach("Hits on", stuns),
            to_reach(f"{verb} on", wounds),
        )

    def pay(self, stage: UberStage, actor: Fighter) -> None:
        spend_action(actor)

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        await held.interrupt(stage, actor, attacking=True)
        if actor.status == "up" and not objection(stage, actor, self, cell):
            await super().perform(stage, actor, cell)

    async def deliver(self, stage: UberStage, actor: Fighter, target: Fighter) -> None:
        """An area is rolled once for each size of pool that its victims face."""
        origin, cell = actor.cell, target.cell
        victims = self.victims(stage, actor, target, origin)
        blows = [self.blow(stage, actor, victim, origin, cell) for victim in victims]
        bystanders = modifiers.in_the_way(stage, actor, self.option, target, origin)
        if self.is_scarce and self.item in actor.gear:
            stage.give(actor, self.item, -1)
        rolled: dict[int, tuple[Throw, Roll]] = {}
        for victim, blow in zip(victims, blows, strict=True):
            if victim.status == "up":
                dice = blow.pool(await defence.declare(stage, victim, blow, self.option))
                share = dice.size if modifiers.is_area(self.option) else victim.id
                if share not in rolled:
                    rolled[share] = dice.roll_for(stage, actor)
                throw, roll = rolled[share]
                shown = Roll(roll.name, roll.dice, dice.parts, roll.total, roll.unit)
                await self._land(stage, actor, victim, blow, throw, shown, victim is target)
        first = next(iter(rolled.values()))[0] if rolled else Throw(0)
        if first.botch and bystanders:
            await self._stray(stage, actor, stage.dice.choice(bystanders))
        mighty.pay_for(stage, actor, self.option, first)
        await self.resound(stage, origin, cell, first.score if self.option.type == "lethal" else 0)

    async def _land(
        self,
        stage: UberStage,
        actor: Fighter,
        victim: Fighter,
        blow: Blow,
        throw: Throw,
        roll: Roll,
        is_target: bool,
    ) -> None:
        body, successes = blow.body._replace(hero_points=victim.sheet.hero_points), throw.score
        level, better = (chart.level_of(successes + n, body.attribute) for n in (0, 1))
        if is_target and not throw.botch and better > level:
            column = chart.LETHAL if body.type == "lethal" else chart.SUBDUAL
            if await buy_success(stage, actor, f"make it {column[better]}"):
                successes, level = successes + 1, better
        result = result_of(hit=level > 0, critical=throw.critical, fumble=throw.botch and is_target)
        self.announce(stage, actor, victim, (roll,), result, is_target=is_target)
        if self.melee and actor.id not in victim.sheet.bout.assailants:
            victim.sheet.bout.assailants.append(actor.id)
        fate = await inflict(stage, victim, body, successes) if level else body.fate(level)
        gruesome = fate.wound == chart.KILLED and (throw.critical or bool(self.option.radius))
        morale.note_attack(victim, hit=bool(level), gruesome=gruesome)
        if level:
            await self.follow_through(stage, actor, victim, int(fate.wound > body.wound))
        if "recoil" in self.option.properties and fate.stunned and victim.status == "up":
            await push(stage, victim, actor.cell, 1)

    async def _stray(self, stage: UberStage, actor: Fighter, friend: Fighter) -> None:
        """A Botched shot into a melee is rolled again, at a friend who has no warning."""
        blow = self.blow(stage, actor, friend, actor.cell, friend.cell)
        armour = tuple(part for part in blow.protection if part[0] == "Armour")
        dice = blow._replace(protection=armour).pool(defence.Defence())
        throw, roll = dice.roll_for(stage, actor)
        stage.tell("The shot goes astray.", "bad", at=friend.cell)
        await self._land(stage, actor, friend, blow, throw, roll, is_target=False)

    def _drain(self, actor: Fighter) -> int:
        return self.option.burns + mighty.PUSH_COSTS[actor.sheet.turn.push]


class Break(Demolish[Sheet]):
    """Hardness is an object's Protection, and each success takes a point of its structure."""

    def plan(
        self, stage: UberStage, actor: Fighter, strike: Strike[Sheet], hardness: int
    ) -> tuple[Term, Odds[int]]:
        dice = self._pool(stage, actor, shaped(strike.arms, Option), hardness)
        return dice.term(), mapped(pool.odds(dice.size), lambda throw: throw.score)

    def roll(
        self, stage: UberStage, actor: Fighter, strike: Strike[Sheet], hardness: int
    ) -> tuple[Roll, int]:
        option = shaped(strike.arms, Option)
        throw, roll = self._pool(stage, actor, option, hardness).roll_for(stage, actor)
        mighty.pay_for(stage, actor, option, throw)
        return roll, throw.score

    def _pool(self, stage: UberStage, actor: Fighter, option: Option, hardness: int) -> Pool:
        if option.effect == "mental" or option.type == "drain":
            return Pool("Attack", ())
        turn, piercing = actor.sheet.turn, "piercing" in option.properties
        more = ("Push", turn.push + turn.sacrifice), ("Protection", -(hardness // (1 + piercing)))
        return Pool("Attack", modifiers.own_dice(stage, actor, option) + named(*more))
