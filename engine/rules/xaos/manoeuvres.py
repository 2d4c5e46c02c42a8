"""What a fighter can do besides attacking: aim, feint, sprint, trade, hold and sight."""

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.conditions import afflict
from engine.rules.display import Forecast
from engine.rules.openings import best_opening
from engine.rules.strikes import Opening, Preparation
from engine.rules.xaos import budget, kit
from engine.rules.xaos.attacks import cannot_sprint, sprint, weapon_of
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import Trial, skill_modifiers
from engine.rules.xaos.sheet import Sheet

_AIM_GAIN = 0.35
"""About how much more an attack is worth for each +1."""


class Aim(Preparation[Sheet]):
    key, name = "aim", "Aim"
    about = "Add half your Perception to your next shot, if you do not move first."

    def cost(self, stage: XaosStage, actor: Fighter) -> str:
        return budget.EITHER

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        if build_of(stage, actor).attributes.perception < 2:
            return "Needs Perception +2"
        return "Already aiming" if actor.sheet.budget.aim else budget.lacks_either(actor)

    def tempts(self, stage: XaosStage, actor: Fighter) -> bool:
        """A second shot does more than aiming the first, unless there is only one to fire."""
        turn, gun = actor.sheet.budget, kit.in_hand(stage, actor)
        return bool(turn.combat and turn.defence and gun and gun.clip == 1)

    def gain(self, stage: XaosStage, actor: Fighter, opening: Opening[Sheet] | None) -> float:
        if not opening or opening.strike.melee or opening.strike.spread.shape != "single":
            return 0.0
        return opening.worth * (1 + _AIM_GAIN) - budget.defence_worth(stage, actor)

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        budget.pay_either(actor)
        actor.sheet.budget.aim = build_of(stage, actor).attributes.perception // 2
        stage.say(actor, "take aim")


class Feint(Action[Sheet]):
    key, name, purpose, aim, effort = "feint", "Feint", "manoeuvre", "foe", "action"
    about = "Subterfuge against Deduction. The next attack on it has +1, and it can only guard."
    needs_fight = True

    def forecast(self, stage: XaosStage, actor: Fighter, cell: Cell) -> Forecast:
        return self._trial(stage, actor, cell).forecast()

    def tempts(self, stage: XaosStage, actor: Fighter) -> bool:
        return actor.sheet.budget.combat > 1 and build_of(stage, actor).skill("subterfuge") > 0

    def is_hopeless(self, stage: XaosStage, cell: Cell, origin: Cell) -> bool:
        target = stage.occupant(cell)
        return target.sheet.budget.defence < 2 or "feinted" in target.conditions

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        """Two actions for one better attack pay only against a foe who is hard to hit."""
        target = stage.occupant(cell)
        if not (best := best_opening(stage, actor, target)):
            return 0.0
        gain = _AIM_GAIN * 2 * (1 + build_of(stage, target).dodge)
        return best.worth * gain * self.forecast(stage, actor, cell).chance

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        target = stage.occupant(cell)
        verdict = await self._trial(stage, actor, cell).roll(stage, actor)
        says = "feint at $target" if verdict.success else "fail to fool $target"
        stage.say(actor, says, target, verdict.rolls, verdict.success)
        if verdict.success:
            afflict(stage, target, "feinted", rounds=1)

    def _trial(self, stage: XaosStage, actor: Fighter, cell: Cell) -> Trial:
        target = stage.occupant(cell)
        mine = skill_modifiers(stage, actor, "subterfuge", "presence")
        theirs = skill_modifiers(stage, target, "deduction", "perception")
        return Trial("Feint", mine, rival=theirs, opponent=target)


class Sprint(Action[Sheet]):
    key, name, purpose, needs_fight = "sprint", "Sprint", "hasten", True
    about = "Double your movement for this turn."

    def cost(self, stage: XaosStage, actor: Fighter) -> str:
        return "Combat or Defence"

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        return cannot_sprint(stage, actor) or budget.lacks_either(actor)

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        budget.pay_either(actor, combat_first=True)
        sprint(actor)
        stage.say(actor, "sprint")


class Trade(Preparation[Sheet]):
    key, name = "trade", "Trade defence for attack"
    about = "Gain a Combat Action. Those that you leave unspent become Defensive Actions."

    def cost(self, stage: XaosStage, actor: Fighter) -> str:
        return "Defence"

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        return "" if actor.sheet.budget.defence else "No Defensive Action left"

    def tempts(self, stage: XaosStage, actor: Fighter) -> bool:
        return not actor.sheet.budget.combat and not actor.sheet.budget.second_strike

    def gain(self, stage: XaosStage, actor: Fighter, opening: Opening[Sheet] | None) -> float:
        is_last = actor.sheet.budget.defence < 2
        if not opening or (is_last and "slow" in weapon_of(opening.strike).properties):
            return 0.0
        return opening.worth - budget.defence_worth(stage, actor)

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.budget.defence -= 1
        actor.sheet.budget.combat += 1
        stage.say(actor, "give up a defence to press the attack")


class Hold(Preparation[Sheet]):
    key, name, effort = "hold", "Hold an action", "action"
    about = "Attack later, before someone else's turn, once a foe is in reach."

    def gain(self, stage: XaosStage, actor: Fighter, opening: Opening[Sheet] | None) -> float:
        return 0.0 if opening else 0.02

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.budget.held += 1
        stage.confide(actor, "hold an action")


class Sight(Action[Sheet]):
    key, name, purpose, aim, effort = "sight", "Sight a foe", "manoeuvre", "foe", "action"
    about = "Hold a shot. If two have it Sighted and it runs, each fires aimed, with more damage."
    needs_fight = True
    reach = 16

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        weapon = kit.in_hand(stage, actor)
        if not weapon or not weapon.ranges:
            return "Needs a ranged weapon in hand"
        return kit.unusable(stage, actor, weapon)

    def refuses(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> str:
        weapon = kit.in_hand(stage, actor)
        reach = kit.reach_of(stage, actor, weapon) if weapon else 0
        too_far = stage.grid.distance(origin, cell) > reach
        return super().refuses(stage, actor, cell, origin) or ("Too far" if too_far else "")

    def tempts(self, stage: XaosStage, actor: Fighter) -> bool:
        """Only a player begins it, so only the player's companions can join in."""
        return actor.is_member and not actor.sheet.budget.held

    def is_hopeless(self, stage: XaosStage, cell: Cell, origin: Cell) -> bool:
        return not stage.occupant(cell).mind.routed

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        """Joins a friend who has sighted someone that is about to run."""
        target = stage.occupant(cell)
        joined = any(a.sheet.budget.sighting == target.id for a in stage.standing(actor.side))
        best = best_opening(stage, actor, target) if joined else None
        return best.worth * (1 + _AIM_GAIN) if best else 0.0

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        target = stage.occupant(cell)
        actor.sheet.budget.held += 1
        actor.sheet.budget.sighting = target.id
        stage.say(actor, "draw a bead on $target", target)
