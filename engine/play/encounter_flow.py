"""One turn of a single fight: the player's command, and all that follows until the next."""

from engine.errors import IllegalCommand
from engine.hexes.grid import Cell
from engine.minds import perception
from engine.play import edits
from engine.play.flow import is_out_of_choices
from engine.rules import fight
from engine.rules.action import Action
from engine.rules.repertoire import objection, perform, repertoire
from engine.rules.stage import Stage
from engine.simulate.referee import Umpire
from engine.world.actors import NOBODY, SIDES, Actor, Side
from engine.world.commands import Command
from engine.world.events import Decided, Passage
from engine.world.state import Sitting, Verdict
from engine.world.story import Outcome

_OUTCOMES: dict[Verdict, Outcome] = {"win": "won", "loss": "lost", "draw": "drawn"}


def sitting_of[S](stage: Stage[S]) -> Sitting:
    assert stage.world.sitting
    return stage.world.sitting


def side_name[S](stage: Stage[S], side: Side) -> str:
    encounter, index = stage.world.options.encounter, SIDES.index(side)
    assert encounter
    return encounter.sides[index].name or ("the first side", "the second side")[index]


def followed[S](stage: Stage[S]) -> Actor[S]:
    actor = stage.actor(sitting_of(stage).followed)
    assert actor
    return actor


def taking_side(side: Side | None) -> Command:
    """The command to run a side; or with None, to hand both to the minds."""
    return Command(f"side:{SIDES.index(side) + 1}" if side else "side:none")


class TakeSide[S](Action[S]):
    purpose = "order"

    def __init__(self, stage: Stage[S], side: Side | None) -> None:
        self.side, self.key = side, taking_side(side).action
        self.name, self.about = "Hand over to the minds", "Step through, a turn at a time."
        if side:
            self.name = f"Run {side_name(stage, side)}"
            self.about = "Play each of them in its turn. Minds run the other side."

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        stage.world.played = self.side
        who = f"You run {side_name(stage, self.side)}" if self.side else "Minds run both sides"
        stage.tell(f"{who}.", "story")


class NextTurn[S](Action[S]):
    key, name, purpose = "wait", "Next turn", "story"
    about = "A mind plays whoever is next."

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        await settle(stage, turns=1)


def legal_actions[S](stage: Stage[S]) -> dict[str, Action[S]]:
    world = stage.world
    if world.story.outcome:
        return {}
    own = repertoire(stage, stage.leader) if world.played else {"wait": NextTurn[S]()}
    sides = (TakeSide(stage, side) for side in (*SIDES, None) if side != world.played)
    return own | {action.key: action for action in sides}


def objection_to[S](stage: Stage[S], command: Command) -> str:
    if stage.world.story.outcome:
        return "The fight is over"
    if edits.is_edit(command):
        return edits.objection(stage, command)
    if action := legal_actions(stage).get(command.action):
        return objection(stage, followed(stage), action, command.cell)
    if command == taking_side(stage.world.played):
        return "That is so already"
    return "You cannot do that now" if stage.world.played else "Run a side first"


async def play_turn[S](stage: Stage[S], command: Command) -> None:
    if reason := objection_to(stage, command):
        raise IllegalCommand(f"{reason}.")
    stage.world.turn += 1
    if edits.is_edit(command):
        await edits.make(stage, command)
    else:
        await perform(stage, followed(stage), legal_actions(stage)[command.action], command.cell)
    if stage.world.played:
        perception.spot_foes(stage)
    if not stage.world.story.outcome:
        await settle(stage)


async def settle[S](stage: Stage[S], turns: int = 0) -> None:
    """Plays on until the player must decide. With no side played, minds take so many turns."""
    story, umpire = stage.world.story, Umpire(stage)
    stage.world.leader = NOBODY
    await fight.carry_on(stage, _Steward(umpire, turns))
    if stage.scene.fight:
        return
    await umpire.aftermath()
    verdict, rounds = umpire.skirmish.verdict, umpire.skirmish.rounds
    assert verdict
    story.phase, story.outcome = "over", _OUTCOMES[verdict]
    winner = side_name(stage, "party" if verdict == "win" else "foes")
    title = "A draw" if verdict == "draw" else f"Victory for {winner}"
    stage.report(Passage(title, f"The fight ends in round {max(1, rounds)}."))


class _Steward[S]:
    """The umpire of bulk fights, but for stopping where the player has a say.

    There is no leader while a mind acts, so the rules run just as they do in bulk.
    """

    def __init__(self, umpire: Umpire[S], turns: int) -> None:
        self._umpire, self._stage, self._turns = umpire, umpire.stage, turns

    async def act(self, actor: Actor[S]) -> bool:
        stage, world, sitting = self._stage, self._stage.world, sitting_of(self._stage)
        if actor.side == world.played and not (actor.mind.routed or stage.has(actor, "fleeing")):
            if is_out_of_choices(stage, actor):
                return True
            world.leader = sitting.followed = actor.id
            actor.mind.intent = ""
            sitting.choices.pop(actor.id, None)
            return False
        if not world.played and not self._turns:
            return False
        self._turns -= not world.played
        sitting.followed, told = actor.id, len(stage.events)
        has_acted = await self._umpire.act(actor)
        decided = (e for e in stage.events[told:] if isinstance(e, Decided))
        sitting.choices[actor.id] = [(e.choice, e.reason) for e in decided if e.who.id == actor.id]
        return has_acted

    async def between_rounds(self) -> None:
        await self._umpire.between_rounds()

    def is_over(self) -> bool:
        return self._umpire.is_over()
