"""Running, aiming, holding and pushing."""

from engine.entries.library import shaped
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.circumstances import cannot_run
from engine.rules.display import Forecast
from engine.rules.openings import best_opening
from engine.rules.uber import chart, mighty
from engine.rules.uber.attacks import Attack
from engine.rules.uber.build import WALK, mighty_dice
from engine.rules.uber.checks import skill_pool
from engine.rules.uber.entries import Option
from engine.rules.uber.modifiers import AIM, CHARGE_NEEDS
from engine.rules.uber.pool import dice_text
from engine.rules.uber.sheet import Fighter, Sheet, UberStage
from engine.rules.uber.wounds import body_of

HEXES_PER_SUCCESS = 2
_A_TURN_LATER = 0.4
"""What a mind makes of an attack that takes two turns, and whose target may not wait."""


def _with_more_dice(stage: UberStage, actor: Fighter, dice: int, drain: int = 0) -> float:
    """What the best attack from here would gain with more dice, if `drain` can be paid too."""
    turn = actor.sheet.turn
    if turn.push or turn.sacrifice:
        return 0.0
    opening = best_opening(stage, actor)
    if opening:
        blows = [(shaped(opening.strike.arms, Option), opening.target)]
    else:
        # Nothing gets through as things stand, so anything in reach is worth a thought.
        blows = [
            (attack.option, foe)
            for attack in stage.rules.actions(stage, actor)
            if isinstance(attack, Attack) and attack.purpose == "attack" and not attack.is_scarce
            for foe in stage.foes_in_sight(actor)
            if not attack.unready(stage, actor)
            and not attack.refuses(stage, actor, foe.cell, actor.cell)
        ]
    spare = mighty_dice(stage.library, actor) - drain
    gains = (
        Attack(option, dice).gain(stage, actor, foe, actor.cell)
        for option, foe in blows
        if option.burns <= spare and foe.mind.alert and foe.part != "ward" and not foe.mind.routed
    )
    return max(gains, default=0.0)


class Run(Action[Sheet]):
    key, name, purpose, needs_fight = "run", "Run", "hasten", True
    about = (
        f"Each success is {HEXES_PER_SUCCESS} more hexes. Past {WALK} hexes, shots by you and at "
        f"you lose 2 dice, and with {CHARGE_NEEDS} successes a blow is a charge."
    )

    def cost(self, stage: UberStage, actor: Fighter) -> str:
        return "Free"

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        if actor.sheet.wound >= chart.INCAPACITATED:
            return "Incapacitated"
        if actor.sheet.turn.run is not None:
            return "Already running"
        return cannot_run(stage, actor) or stage.rules.lacks(actor, "action")

    def forecast(self, stage: UberStage, actor: Fighter, cell: Cell) -> Forecast:
        return Forecast(terms=(skill_pool(stage, actor, "run").term(),))

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        throw, roll = skill_pool(stage, actor, "run").roll_for(stage, actor)
        actor.sheet.turn.run = throw.score
        actor.sheet.turn.move += HEXES_PER_SUCCESS * throw.score
        if stage.is_shown(actor):
            stage.say(actor, "break into a run" if throw.score else "try to run", None, (roll,))


class Aim(Action[Sheet]):
    key, name, purpose, effort, needs_fight = "aim", "Aim", "prepare", "action", True
    about = (
        f"Stand still for a whole turn, for {AIM} more dice if you attack from here in the next."
    )

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        return "It takes the whole turn" if actor.sheet.turn.moved else ""

    def worth(self, stage: UberStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        return 0.0 if actor.sheet.turn.aimed else _A_TURN_LATER * _with_more_dice(stage, actor, AIM)

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.turn.aiming = True
        stage.say(actor, "take aim" if stage.creature(actor).speaks else "gather for a strike")


class Hold(Action[Sheet]):
    key, name, purpose, effort, needs_fight = "hold", "Hold", "prepare", "action", True
    about = "Keep your attack for a foe who closes or attacks. Win on Dexterity to strike first."

    def worth(self, stage: UberStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        return 0.0 if actor.sheet.bout.drained else 0.005

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.turn.held = True
        stage.say(actor, "hold an attack ready")


class Push(Action[Sheet]):
    """Declares dice for this turn's attack. Choosing it again takes it back."""

    purpose, needs_fight = "prepare", True

    def __init__(self, dice: int) -> None:
        self.dice, self.drain = dice, mighty.PUSH_COSTS[dice]
        self.key, self.name = f"push:{dice}", f"Push: +{dice_text(dice)}"
        self.about = "For this turn's attack, and paid after the roll. Choose it again to relent."

    def cost(self, stage: UberStage, actor: Fighter) -> str:
        return f"{self.drain} MDP"

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        short = self.drain > mighty_dice(stage.library, actor)
        return stage.rules.lacks(actor, "action") or "Not enough Mighty Dice" * short

    def worth(self, stage: UberStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        cost = self.drain * mighty.mighty_worth(stage, actor)
        return _with_more_dice(stage, actor, self.dice, self.drain) - cost

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        turn = actor.sheet.turn
        turn.push = 0 if turn.push == self.dice else self.dice
        stage.say(actor, f"push for {dice_text(self.dice)} more" if turn.push else "ease off")


class Sacrifice(Action[Sheet]):
    """A push that is paid for in personal damage. It combines with the other kind."""

    purpose, needs_fight = "prepare", True
    about = "For this turn's attack. No Hero point lessens the cost. Choose it again to relent."

    def __init__(self, dice: int) -> None:
        self.dice, self.level = dice, mighty.SACRIFICES[dice]
        self.key, self.name = f"sacrifice:{dice}", f"Push yourself: +{dice_text(dice)}"

    def cost(self, stage: UberStage, actor: Fighter) -> str:
        return chart.LETHAL[self._fate(stage, actor).wound if self.dice > 2 else self.level]

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        fatal = self._fate(stage, actor).out
        return stage.rules.lacks(actor, "action") or "It would be the end of you" * fatal

    def worth(self, stage: UberStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        """Minds will be Stunned to finish a last foe, and never wound themselves."""
        if self.level > chart.STUNNED or len(stage.foes_in_sight(actor)) != 1:
            return 0.0
        return _with_more_dice(stage, actor, self.dice) - chart.STUN_WORTH

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        turn = actor.sheet.turn
        turn.sacrifice = 0 if turn.sacrifice == self.dice else self.dice
        says = f"strain every sinew for {dice_text(self.dice)} more"
        stage.say(actor, says if turn.sacrifice else "ease off")

    def _fate(self, stage: UberStage, actor: Fighter) -> chart.Fate:
        return body_of(stage, actor)._replace(mass=0).fate(self.level)
