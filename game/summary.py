"""A run in brief: the story, the statistics and the share code."""

from rich.text import Text

from content.store import load_library
from engine.play.game import Game
from engine.world.state import Resolution
from game.colours import BRASS, FADED, FOE, GOOD
from game.replay.reel import Reel
from saves.chronicle import Chronicle
from saves.runfile import Header
from saves.session import game_at
from saves.share import write_code

_ENDS: dict[Resolution | None, str] = {
    "fight": ": fought through",
    "stealth": ": never seen",
    "flight": ": left at a run",
    "defeat": ": beaten",
}


def code_of(header: Header) -> str:
    return write_code(header.options, header.content)


def story(chronicle: Chronicle) -> list[Text]:
    return [
        line
        for page in chronicle.pages
        for line in (Text(page.title, f"bold {BRASS}"), Text(page.text), Text())
    ]


def scenes(game: Game) -> list[Text]:
    lines = []
    for scene in game.scenes():
        mark = ("✓ ", GOOD) if scene.met else ("✗ ", FOE) if scene.resolved_by else "· "
        lines.append(Text.assemble(mark, scene.site, (_ENDS.get(scene.resolved_by, ""), FADED)))
    return lines


def figures(reel: Reel) -> list[Text]:
    """The statistics, and the code."""
    run, chronicle = reel.run, reel.chronicle
    tally, options = chronicle.tally, run.header.options

    def blows(side: str) -> str:
        hits, attacks, criticals, falls = (
            tally[f"{side}_{what}"] for what in ("hits", "attacks", "criticals", "falls")
        )
        return f"{hits} of {attacks} attacks hit, {criticals} critical; {_some(falls, 'fall')}"

    counts = [(chronicle.last, "turn"), (tally["fights"], "fight"), (tally["rounds"], "round")]
    counts += [(tally["undos"], "undo")] * bool(tally["undos"])
    rows = {
        "Length": f"{', '.join(_some(*count) for count in counts)}; {tally['hexes']} hexes walked",
        "Party": f"{blows('party')}; {tally['checks_passed']} of {tally['checks']} checks",
        "Foes": blows("foe"),
        "Seed": f"{options.seed}, {options.mode} mode" + ", ironman" * options.ironman,
        "Share": code_of(run.header),
    }
    lines = [Text.assemble((f"{name:<8}", BRASS), text) for name, text in rows.items()]
    if run.header.content != load_library(options.system, homebrew=False).fingerprint:
        lines.append(
            Text("Its content is not what ships today, so its code may play differently.", FADED)
        )
    return lines


def whole(reel: Reel) -> list[Text]:
    game = game_at(reel.run, reel.last)
    return [*story(reel.chronicle), *scenes(game), Text(), *figures(reel)]


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
