"""Destiny: rerolls, cheating death, turns of fate, and what is left over as experience."""

from collections.abc import Callable
from functools import cache

from engine.dice.odds import Odds, mapped, mean, throws
from engine.entries.beings import Trait, Twist
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.appraisal import appraise
from engine.rules.outcomes import Cause, apply
from engine.rules.xaos import fudge
from engine.rules.xaos.build import Fighter, XaosStage
from engine.rules.xaos.fudge import Faces, Throw
from engine.rules.xaos.sheet import Sheet
from engine.world.commands import Prompt

CHALLENGE = 2
CALLED_SHOT = 2
CONSEQUENCE = 4
SCENE_INTERRUPT = 6
DESTINY_PER_EXPERIENCE = 3
ONE_ADVANCE = 3
"""Experience that raises a skill to +1."""
_WORTH_TRYING = 0.4


async def challenge(
    stage: XaosStage,
    actor: Fighter,
    faces: Faces,
    trouble: str,
    saves: Callable[[Throw], bool] | None = None,
    *,
    improved: bool = False,
) -> Faces:
    """Offers to reroll the worst dice of a failed roll: 2 Destiny for one, and 1 for each more.

    By default it is taken only when the roll is fatal and `saves` says that a reroll may mend it.
    """
    if not saves and not stage.is_played(actor):
        return faces
    most = min(actor.sheet.destiny - CHALLENGE + 1, sum(face < 1 for face in faces.dice))
    if most < 1 or faces.throw.fumble:
        return faces
    kept = sorted(faces.dice, reverse=True)
    options = ["Let it stand"]
    options += [f"Reroll the worst {n} for {CHALLENGE + n - 1} Destiny" for n in range(1, most + 1)]
    default = _fewest_dice(kept, most, saves) if saves else 0
    question = f"You rolled {faces}, {trouble}. Challenge Destiny? You have {actor.sheet.destiny}."
    count = await stage.ask(actor, Prompt("reroll", question, tuple(options), default))
    if not count:
        return faces
    actor.sheet.destiny -= CHALLENGE + count - 1
    stage.say(actor, f"spend {CHALLENGE + count - 1} Destiny to reroll {faces}")
    own = stage.dice_of(actor, "Reroll")
    dice = *kept[:-count], *own.throw(fudge.FACES, count)
    return fudge.follow_up(own, dice, improved)


def _fewest_dice(kept: list[int], most: int, saves: Callable[[Throw], bool]) -> int:
    for count in range(1, most + 1):
        if mean(_rerolls(tuple(kept[:-count])), saves) >= _WORTH_TRYING:
            return count
    return 0


@cache
def _rerolls(kept: tuple[int, ...]) -> Odds[Throw]:
    return mapped(throws(fudge.FACES, 4 - len(kept)), lambda new: Faces(kept + new).throw)


async def cheat_death(stage: XaosStage, actor: Fighter) -> bool:
    """A Consequence: life, for Destiny and a lasting flaw."""
    if actor.sheet.destiny < CONSEQUENCE:
        return False
    question = f"You are dying. Spend {CONSEQUENCE} Destiny to live, with a lasting flaw?"
    if await stage.ask(actor, Prompt("consequence", question, ("Live", "Die"))):
        return False
    actor.sheet.destiny -= CONSEQUENCE
    flaws = [f for f in stage.library.of(Trait, "flaw").values() if f.id not in actor.traits]
    price = ""
    if flaws:
        flaw = stage.dice.choice(flaws)
        actor.traits.append(flaw.id)
        stage.refresh(actor)
        price = f", at a lasting price: {flaw.name}"
    stage.say(actor, f"spend {CONSEQUENCE} Destiny to cheat death{price}")
    return True


def cash_in(actor: Fighter) -> str:
    sheet = actor.sheet
    earned = ONE_ADVANCE + sheet.destiny // DESTINY_PER_EXPERIENCE
    text = f"{earned} experience"
    if earned > ONE_ADVANCE:
        text += f", {earned - ONE_ADVANCE} of it for unspent Destiny"
    sheet.experience += earned
    sheet.destiny = 0
    return text


def short_of(actor: Fighter, price: int) -> str:
    return f"Needs {price} Destiny" if actor.sheet.destiny < price else ""


class SceneInterrupt(Action[Sheet]):
    purpose = "manoeuvre"
    needs_fight = True
    reach = 12

    def __init__(self, twist: Twist) -> None:
        self.twist = twist
        self.key, self.name, self.about = f"twist:{twist.id}", f"Fate: {twist.name}", twist.text
        self.aim = "foe" if twist.at_foe else "self"

    def cost(self, stage: XaosStage, actor: Fighter) -> str:
        return f"{SCENE_INTERRUPT} Destiny"

    def barred(self, stage: XaosStage, actor: Fighter) -> str:
        """Fate is no deed of the character's, so even the helpless can call on it."""
        return short_of(actor, SCENE_INTERRUPT) if stage.scene.fight else "Only in a fight"

    def tempts(self, stage: XaosStage, actor: Fighter) -> bool:
        return stage.rules.vigour(actor) <= 0.5

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        cell = cell if self.twist.at_foe else actor.cell
        return appraise(stage, actor, self.twist.effects, cell, stage.at(cell))

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        cell = cell if self.twist.at_foe else actor.cell
        actor.sheet.destiny -= SCENE_INTERRUPT
        stage.say(actor, f"spend {SCENE_INTERRUPT} Destiny to turn fate")
        stage.tell(self.twist.text, "story")
        await apply(stage, self.twist.effects, Cause("turn of fate", actor), cell, stage.at(cell))
