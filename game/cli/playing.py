"""What `play`, `fight` and `resume` do."""

import sys
from dataclasses import dataclass
from pathlib import Path

from engine.errors import BrasshexError
from engine.play.encounter_flow import taking_side
from engine.world.actors import Side
from engine.world.commands import drive
from engine.world.events import Passage
from engine.world.state import Options
from game import summary
from game.cli.output import print_json
from game.plain.adventure import PlainGame
from game.plain.fight import PlainFight
from game.replay.reel import Reel
from saves.runfile import read_header
from saves.session import CUT_NOTICE, Session
from saves.shelf import latest_unfinished, runs_folder
lazy from game.tui.app import open_screen, require_terminal

TURN_CAP = 20_000


@dataclass(frozen=True)
class Interface:
    """How a run is to be played."""

    plain: bool
    auto: bool
    as_json: bool
    real_dice: bool

    def __post_init__(self) -> None:
        if self.real_dice and self.auto:
            raise BrasshexError("The automatic player has no real dice.")
        if self.as_json and not self.auto:
            raise BrasshexError("--json needs --auto.")
        if self.plain and self.auto:
            raise BrasshexError("Choose --plain or --auto, not both.")
        if not self.plain and not self.auto:
            require_terminal()

    def start(
        self, options: Options, save: Path | None, caution: str = "", side: Side | None = None
    ) -> None:
        """In a single fight, the player can begin by taking a `side`."""
        with Session.start(options, save) as session:
            session.real_dice = self.real_dice
            if caution and self.auto:
                print(caution, file=sys.stderr)
            elif caution:
                session.backlog[-1].append(Passage("Before you begin", caution))
            self._run(session, side)

    def resume(self, file: Path | None) -> None:
        file = file or latest_unfinished()
        if not file:
            raise BrasshexError(f"There is no unfinished run in {runs_folder()}.")
        with Session.resume(file) as session:
            session.real_dice |= self.real_dice
            self._run(session)

    def _run(self, session: Session, side: Side | None = None) -> None:
        if self.auto:
            _play_automatically(session, self.as_json)
        elif self.plain:
            is_fight = session.game.options.encounter
            (PlainFight(session, side) if is_fight else PlainGame(session)).run()
            if session.game.outcome:
                print(*summary.figures(Reel(session.path)), sep="\n")
        else:
            open_screen(session, intent=taking_side(side).action if side else "")


def _play_automatically(session: Session, as_json: bool) -> None:
    game = session.game
    if session.was_cut:
        print(f"{session.path}: {CUT_NOTICE}", file=sys.stderr)
    while not game.outcome:
        if session.turns >= TURN_CAP:
            raise BrasshexError(f"{session.path}: No outcome after {TURN_CAP} turns.")
        drive(session.play(game.suggest()))
    scenes, code = game.scenes(), summary.code_of(read_header(session.path))
    if as_json:
        print_json(
            {
                "outcome": game.outcome,
                "turns": session.turns,
                "state_hash": session.hash,
                "seed": game.options.seed,
                "hero": game.options.hero,
                "scenario": game.options.sequel + 1,
                "reached_climax": any(scene.is_climax for scene in scenes),
                "file": str(session.path),
                "code": code,
                "scenes": [scene._asdict() for scene in scenes],
            }
        )
        return
    print(f"{game.outlook().title}: {game.outcome} in {session.turns} turns.")
    for scene in scenes:
        result = "met" if scene.met else "failed"
        print(f"  {scene.site}: {scene.objective} {result}, by {scene.resolved_by}")
    print(f"Seed {game.options.seed}, saved in {session.path}")
    if code:
        print(f"Share code {code}")
