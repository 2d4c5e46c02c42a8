"""`play`, `resume` and `replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import BrasshexError
from engine.play.encounter_flow import taking_side
from engine.rules.registry import DEFAULT_SYSTEM
from engine.world.actors import Side
from engine.world.commands import drive
from engine.world.events import Passage
from game import summary
from game.cli import compendium, encounters, lab, papers, parties, replays, sim
from game.cli.output import AsJson, System, print_json
from game.plain import PlainGame
from game.plain_fight import PlainFight
from game.replay.reel import Reel
from game.setup import caution_about, choose_options, side_named
from saves.fights import fight_options
from saves.runfile import read_header
from saves.session import CUT_NOTICE, Session
from saves.share import daily_seed, is_code
from saves.shelf import latest_unfinished, runs_folder
from saves.verify import verify

TURN_CAP = 20_000

app = typer.Typer(
    help="A steampunk tabletop RPG that runs itself. With no command, it opens the title screen.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(parties.app, name="party")
app.add_typer(compendium.app, name="content")
app.add_typer(replays.app)
app.add_typer(encounters.app)
app.add_typer(sim.app)
app.add_typer(lab.app)
app.add_typer(papers.app)

Plain = Annotated[bool, typer.Option("--plain", help="Lines of text in and out.")]
Auto = Annotated[bool, typer.Option("--auto", help="The automatic player plays to the end.")]
NewRun = Annotated[Path | None, typer.Option(help="A new file to keep the run in.")]
RealDice = Annotated[
    bool, typer.Option("--real-dice", help="Type the faces of your own dice for your rolls.")
]


@app.command()
def play(
    seed: Annotated[str | None, typer.Option(help="A number, words or a share code.")] = None,
    daily: Annotated[bool, typer.Option("--daily", help="Play today's seed.")] = False,
    system: System = DEFAULT_SYSTEM,
    hero: Annotated[str | None, typer.Option(help="A ready hero's id or name.")] = None,
    companions: Annotated[int, typer.Option(help="From 0 to 3.")] = 1,
    mode: Annotated[str, typer.Option(help="story, standard or gritty.")] = "standard",
    save: NewRun = None,
    ironman: Annotated[bool, typer.Option("--ironman", help="Play with no undo.")] = False,
    real_dice: RealDice = False,
    plain: Plain = False,
    auto: Auto = False,
    as_json: AsJson = False,
) -> None:
    """Start a scenario."""
    _check_interface(plain, auto, as_json, real_dice)
    if daily and seed is not None:
        raise BrasshexError("Choose --daily or --seed, not both.")
    chosen = (system, hero, companions, mode, ironman)
    if seed and is_code(seed) and chosen != (DEFAULT_SYSTEM, None, 1, "standard", False):
        raise BrasshexError("A share code sets the system, hero, companions, mode and ironman.")
    seed = daily_seed() if daily else seed
    options = choose_options(seed, system, hero, companions, mode, ironman=ironman)
    with Session.start(options, save) as session:
        session.real_dice = real_dice
        if (caution := caution_about(seed)) and auto:
            print(caution, file=sys.stderr)
        elif caution:
            session.backlog[-1].append(Passage("Before you begin", caution))
        _run(session, plain, auto, as_json)


@app.command()
def fight(
    file: Annotated[Path, typer.Argument(help="An encounter, as TOML.")],
    side: Annotated[str, typer.Option(help="1 or 2; with none, you step through it.")] = "1",
    number: Annotated[int, typer.Option("--fight", min=1, help="Which of its fights.")] = 1,
    save: NewRun = None,
    real_dice: RealDice = False,
    plain: Plain = False,
) -> None:
    """Run one side of an encounter yourself, with the GM's hand."""
    from content.encounters import read_encounter

    taken, encounter = side_named(side), read_encounter(file)
    _check_interface(plain, auto=False, as_json=False)
    with Session.start(fight_options(encounter, number), save) as session:
        session.real_dice = real_dice
        _sit_down(session, plain, taken)


@app.command()
def resume(
    file: Annotated[Path | None, typer.Argument(help="By default, the latest run.")] = None,
    real_dice: RealDice = False,
    plain: Plain = False,
    auto: Auto = False,
    as_json: AsJson = False,
) -> None:
    """Continue a run."""
    _check_interface(plain, auto, as_json, real_dice)
    file = file or latest_unfinished()
    if not file:
        raise BrasshexError(f"There is no unfinished run in {runs_folder()}.")
    with Session.resume(file) as session:
        session.real_dice |= real_dice
        _run(session, plain, auto, as_json)


@app.command()
def replay(
    file: replays.RunName,
    turn: replays.AtTurn = 0,
    everything: replays.Everything = False,
    check: Annotated[bool, typer.Option("--verify", help="Run the rules again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Watch a run. With --verify, check that it follows from its seed and decisions."""
    if as_json and not check:
        raise BrasshexError("--json needs --verify.")
    if not check:
        replays.watch(file, turn, everything=everything)
        return
    result = verify(replays.run_named(file))
    ok = result.first_difference is None
    if as_json:
        print_json({"ok": ok, **result._asdict()})
    elif ok:
        print(f"The rules agree with all {result.turns} turns. State {result.state_hash}.")
    else:
        why = " The content has changed since it was played." * result.content_changed
        print(f"Turn {result.first_difference} is the first to differ: {result.reason}.{why}")
    raise typer.Exit(0 if ok else 1)


def _check_interface(plain: bool, auto: bool, as_json: bool, real_dice: bool = False) -> None:
    if real_dice and auto:
        raise BrasshexError("The automatic player has no real dice.")
    if as_json and not auto:
        raise BrasshexError("--json needs --auto.")
    if plain and auto:
        raise BrasshexError("Choose --plain or --auto, not both.")
    if not plain and not auto:
        from game.tui.app import require_terminal

        require_terminal()


def _run(session: Session, plain: bool, auto: bool, as_json: bool) -> None:
    if auto:
        _play_automatically(session, as_json)
    else:
        _sit_down(session, plain)


def _sit_down(session: Session, plain: bool, side: Side | None = None) -> None:
    """In a single fight, the player can begin by taking a `side`."""
    if plain:
        (PlainFight(session, side) if session.game.options.encounter else PlainGame(session)).run()
        if session.game.outcome:
            print(*summary.figures(Reel(session.path)), sep="\n")
    else:
        from game.tui.app import open_screen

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
