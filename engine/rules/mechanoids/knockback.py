"""Stability: being knocked back or flipped by a melee attack's raises, and getting up."""

from typing import NamedTuple

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.conditions import afflict, cure
from engine.rules.display import Forecast, counted
from engine.rules.mechanoids import body, budget, checks, wounds
from engine.rules.mechanoids.acing import Trait
from engine.rules.mechanoids.entries import Attribute
from engine.rules.mechanoids.injury import Shot
from engine.rules.mechanoids.sheet import PRONE, Mech, MechStage, Sheet
from engine.rules.outcomes import push
from engine.world.commands import Prompt

FLIP_RAISES = 2
_BRACE = Prompt("brace", "Spend your held action to resist?", ("Brace", "Keep holding"))


class Knock(NamedTuple):
    raises: int = 0
    flip: bool = False


NO_KNOCK = Knock()


async def choose(stage: MechStage, attacker: Mech, shot: Shot, raises: int) -> Knock:
    """How many of an attack's raises to spend on a stability roll."""
    usual = Knock(shot.knocks(raises), shot.knocks(raises) >= FLIP_RAISES)
    if not stage.is_played(attacker):
        return usual
    options = {NO_KNOCK: "Extra damage"}
    for spent in filter(None, (raises - 1, raises)):
        both = " and extra damage" * (spent < raises)
        options[Knock(spent)] = f"Knockback{both}"
        if spent >= FLIP_RAISES:
            options[Knock(spent, flip=True)] = f"Flip{both}"
    question = f"You hit with {counted(raises, 'raise')}. What for?"
    prompt = Prompt("raises", question, tuple(options.values()), list(options).index(usual))
    return list(options)[await stage.ask(attacker, prompt)]


async def suffer(stage: MechStage, victim: Mech, origin: Cell, knock: Knock) -> None:
    if victim.status != "up":
        return
    raises = knock.raises - await _brace(stage, victim)
    if raises <= 0:
        return
    steady, rolls = await checks.make(stage, victim, _steadied(stage, victim, "agility"))
    if steady:
        stage.say(victim, "stay steady", None, rolls)
        return
    flips = knock.flip and raises >= FLIP_RAISES
    hexes = sum(stage.dice.throw(range(1, 5)) if flips else stage.dice.throw((1, 2), raises))
    stage.say(victim, "tumble end over end" if flips else "skid backwards", None, rolls)
    await _slide(stage, victim, origin, hexes)
    if flips:
        afflict(stage, victim, PRONE)


def _steadied(stage: MechStage, actor: Mech, name: Attribute) -> Trait:
    return body.attribute(stage, actor, name).plus(("Stability", body.gait(stage, actor).stability))


async def _brace(stage: MechStage, actor: Mech) -> int:
    """A held action can be spent to resist: each success cancels a raise."""
    if not actor.sheet.turn.holding or await stage.ask(actor, _BRACE):
        return 0
    actor.sheet.turn.holding = False
    traits = _steadied(stage, actor, "strength"), _steadied(stage, actor, "agility")
    cancelled, rolls = await checks.make(stage, actor, max(traits, key=Trait.chance))
    stage.say(actor, "brace" if cancelled else "fail to brace", None, rolls, cancelled > 0)
    return cancelled


async def _slide(stage: MechStage, actor: Mech, origin: Cell, hexes: int) -> None:
    """It goes round another mech if there is room. If not they collide, and both are Shaken."""
    grid = stage.grid
    step = next((way - origin for way in grid.facing(origin, actor.cell)), 0)
    for _ in range(hexes if step else 0):
        start, goal = actor.cell, actor.cell + step
        if other := stage.at(goal):
            beside = (c for c in grid.neighbours(start) if grid.distance(c, goal) == 1)
            goal = next((c for c in beside if stage.field.is_open(c) and not stage.at(c)), goal)
            if goal == other.cell:
                stage.say(actor, "crash into $target", other)
                await wounds.injure(stage, actor, 1)
                await wounds.injure(stage, other, 1)
                return
        await push(stage, actor, 2 * start - goal, 1)
        if actor.cell == start or actor.status != "up":
            return


class Rise(Action[Sheet]):
    key, name, purpose, effort = "rise", "Right yourself", "escape", "move"
    about = "An Agility roll, on which Stability counts against you. Each failure adds 2."
    is_personal = True

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        return stage.profile(actor).flags.get("helpless", "")

    def forecast(self, stage: MechStage, actor: Mech, cell: Cell) -> Forecast:
        return checks.chance_of(self._trait(stage, actor))

    def worth(self, stage: MechStage, actor: Mech, cell: Cell, origin: Cell) -> float:
        """It takes no action, so nothing is worth doing first."""
        return 3.0

    def pay_up(self, stage: MechStage, actor: Mech) -> None:
        """What it costs depends on the roll."""

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        sheet = actor.sheet
        risen, rolls = await checks.make(stage, actor, self._trait(stage, actor))
        says = "get upright" if risen else "flail about on the ground"
        stage.say(actor, says, None, rolls, risen > 0)
        sheet.struggles = 0 if risen else sheet.struggles + 1
        if not risen:
            budget.pay(actor, "move")
            return
        cure(stage, actor, PRONE, quietly=True)
        if risen == 1:
            sheet.turn.move = min(sheet.turn.move, (sheet.turn.pace + 1) // 2)

    def _trait(self, stage: MechStage, actor: Mech) -> Trait:
        stability = "Stability", -body.gait(stage, actor).stability
        effort = "Earlier tries", 2 * actor.sheet.struggles
        return body.attribute(stage, actor, "agility").plus(stability, effort)
