"""Running, aiming, holding and pushing."""

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.circumstances import cannot_run
from engine.rules.display import Forecast
from engine.rules.openings import nearest
from engine.rules.stance import stance_of
from engine.rules.strikes import Opening, Preparation
from engine.rules.uber import chart, mighty
from engine.rules.uber.attacks import attack_of
from engine.rules.uber.build import WALK, mighty_dice
from engine.rules.uber.checks import skill_pool
from engine.rules.uber.modifiers import AIM, CHARGE_NEEDS
from engine.rules.uber.pool import dice_text
from engine.rules.uber.sheet import Fighter, Sheet, UberStage
from engine.rules.uber.wounds import body_of

HEXES_PER_SUCCESS = 2
_A_TURN_LATER = 0.4
"""What a mind makes of an attack that takes two turns, and whose target may not wait."""
_GOOD_ENOUGH = 0.3
"""An attack that is worth this much is never put off."""


def _with_more_dice(stage: UberStage, actor: Fighter, opening: Opening[Sheet], dice: int) -> float:
    attack = attack_of(opening.strike).supposing(dice)
    return attack.net(stage, actor, attack.gain(stage, actor, opening.target, actor.cell))


def _is_pushing(actor: Fighter) -> bool:
    return bool(actor.sheet.turn.push or actor.sheet.turn.sacrifice)


def _long_shots(stage: UberStage, actor: Fighter) -> list[Opening[Sheet]]:
    """The attacks that are in reach, when none would get through as things stand."""
    distances, stance = stage.grid.distances(actor.cell), stance_of(stage, actor)
    return [
        Opening(0.0, strike, foe)
        for foe in nearest(stage, actor, stage.foes_in_sight(actor))
        if foe.mind.alert
        for strike in (*stance.openings.strikes, *stance.wide_openings)
        if distances[foe.cell] <= strike.reach
    ]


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
        throw, rolls = skill_pool(stage, actor, "run").roll(stage, actor)
        actor.sheet.turn.run = throw.score
        actor.sheet.turn.move += HEXES_PER_SUCCESS * throw.score
        if stage.watched and stage.is_shown(actor):
            stage.say(actor, "break into a run" if throw.score else "try to run", None, rolls)


class Aim(Preparation[Sheet]):
    key, name, effort = "aim", "Aim", "action"
    about = (
        f"Stand still for a whole turn, for {AIM} more dice if you attack from here in the next."
    )

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        return "It takes the whole turn" if actor.sheet.turn.moved else ""

    def tempts(self, stage: UberStage, actor: Fighter) -> bool:
        return not actor.sheet.turn.aimed and not _is_pushing(actor)

    def gain(self, stage: UberStage, actor: Fighter, opening: Opening[Sheet] | None) -> float:
        if opening and opening.worth > _GOOD_ENOUGH:
            return 0.0
        openings = [opening] if opening else _long_shots(stage, actor)
        gains = [_with_more_dice(stage, actor, one, AIM) for one in openings]
        return _A_TURN_LATER * max(gains, default=0.0)

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.turn.aiming = True
        stage.say(actor, "take aim" if stage.creature(actor).speaks else "gather for a strike")


class Hold(Preparation[Sheet]):
    key, name, effort = "hold", "Hold", "action"
    about = "Keep your attack for a foe who closes or attacks. Win on Dexterity to strike first."

    def gain(self, stage: UberStage, actor: Fighter, opening: Opening[Sheet] | None) -> float:
        return 0.02

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.turn.held = True
        stage.say(actor, "hold an attack ready")


class Push(Preparation[Sheet]):
    """Declares dice for this turn's attack. Choosing it again takes it back."""

    def __init__(self, dice: int) -> None:
        self.dice, self.drain = dice, mighty.PUSH_COSTS[dice]
        self.key, self.name = f"push:{dice}", f"Push: +{dice_text(dice)}"
        self.about = "For this turn's attack, and paid after the roll. Choose it again to relent."

    def cost(self, stage: UberStage, actor: Fighter) -> str:
        return f"{self.drain} MDP"

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        short = self.drain > mighty_dice(stage.library, actor)
        return stage.rules.lacks(actor, "action") or "Not enough Mighty Dice" * short

    def tempts(self, stage: UberStage, actor: Fighter) -> bool:
        """The dearer dice are kept for a last foe."""
        is_cheap = self.drain == self.dice
        return (is_cheap or not actor.sheet.bout.is_pressed) and not _is_pushing(actor)

    def gain(self, stage: UberStage, actor: Fighter, opening: Opening[Sheet] | None) -> float:
        if not opening:
            return 0.0
        burns = attack_of(opening.strike).option.burns
        if burns and burns + self.drain > mighty_dice(stage.library, actor):
            return 0.0
        each = mighty.DIE_WORTH if actor.sheet.bout.is_pressed else mighty.LAST_FOE_DIE_WORTH
        return _with_more_dice(stage, actor, opening, self.dice) - self.drain * each

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        turn = actor.sheet.turn
        turn.push = 0 if turn.push == self.dice else self.dice
        if stage.watched:
            stage.say(actor, f"push for {dice_text(self.dice)} more" if turn.push else "ease off")


class Sacrifice(Preparation[Sheet]):
    """A push that is paid for in personal damage. It combines with the other kind."""

    about = "For this turn's attack. No Hero point lessens the cost. Choose it again to relent."

    def __init__(self, dice: int) -> None:
        self.dice, self.level = dice, mighty.SACRIFICES[dice]
        self.key, self.name = f"sacrifice:{dice}", f"Push yourself: +{dice_text(dice)}"

    def cost(self, stage: UberStage, actor: Fighter) -> str:
        return chart.LETHAL[self._fate(stage, actor).wound if self.dice > 2 else self.level]

    def hindrance(self, stage: UberStage, actor: Fighter) -> str:
        fatal = self._fate(stage, actor).out
        return stage.rules.lacks(actor, "action") or "It would be the end of you" * fatal

    def tempts(self, stage: UberStage, actor: Fighter) -> bool:
        """Minds will be Stunned to finish a last foe, and never wound themselves."""
        is_safe = self.level == chart.STUNNED and not actor.sheet.bout.is_pressed
        return is_safe and not _is_pushing(actor)

    def gain(self, stage: UberStage, actor: Fighter, opening: Opening[Sheet] | None) -> float:
        if not opening:
            return 0.0
        return _with_more_dice(stage, actor, opening, self.dice) - chart.STUN_WORTH

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        turn = actor.sheet.turn
        turn.sacrifice = 0 if turn.sacrifice == self.dice else self.dice
        says = f"strain every sinew for {dice_text(self.dice)} more"
        stage.say(actor, says if turn.sacrifice else "ease off")

    def _fate(self, stage: UberStage, actor: Fighter) -> chart.Fate:
        return body_of(stage, actor)._replace(mass=0).fate(self.level)
