"""A run in brief: the story, the statistics and the share code."""

from rich.text import Text

from content.store import load_library
from engine.play.game import Game
from engine.play.view import Contest, Quest
from engine.world.story import Resolution
from game.colours import BRASS, FADED, FOE, GOOD, PAPER
from game.replay.reel import Reel
from game.sheets import title_of
from game.wording import capital, listed
from saves.chronicle import Chronicle
from saves.runfile import Header
from saves.session import game_at
from saves.share import has_code, write_code

_ENDS: dict[Resolution | None, str] = {
    "fight": ": fought through",
    "talk": ": talked through",
    "stealth": ": slipped through",
    "skill": ": outwitted",
    "flight": ": left at a run",
    "defeat": ": beaten",
}
_FATES = {"down": "down", "dead": "dead", "gone": "gone", "due": "not come"}


def code_of(header: Header) -> str | None:
    return write_code(header.options, header.content) if has_code(header.options) else None


def story(chronicle: Chronicle) -> list[Text]:
    return [
        line
        for page in chronicle.pages
        for line in (Text(page.title, f"bold {BRASS}"), Text(page.text), Text())
    ]


def _scenes(game: Game) -> list[Text]:
    lines = []
    for scene in game.scenes():
        mark = ("✓ ", GOOD) if scene.met else ("✗ ", FOE) if scene.resolved_by else "· "
        is_undone = scene.resolved_by == "flight" and not scene.met
        end = ": left undone" if is_undone else _ENDS.get(scene.resolved_by, "")
        failed = [way for way in scene.tried if scene.resolved_by not in (way, None)]
        end += f", after {listed(failed)} failed" * bool(failed)
        lines.append(Text.assemble(mark, scene.site, (end, FADED)))
    return lines


def figures(reel: Reel) -> list[Text]:
    """A scenario's scenes and statistics, or how everyone came out of a single fight."""
    game = game_at(reel.run, reel.last)
    stakes = game.outlook().stakes
    if isinstance(stakes, Contest):
        return _fates(game, stakes, reel.chronicle)
    return [*_scenes(game), Text(), *_statistics(reel, stakes)]


def _fates(game: Game, contest: Contest, chronicle: Chronicle) -> list[Text]:
    tally, options = chronicle.tally, game.options
    width = max(len(one.who.name) for side in contest.sides for one in side.figures) + 2
    lines = []
    for side in contest.sides:
        lines.append(Text(capital(side.name), f"bold {BRASS}"))
        for one in side.figures:
            state = "unhurt" if one.vigour == 1 else f"{one.vigour:.0%} left"
            fate = (state, GOOD) if one.status == "up" else (_FATES[one.status], FOE)
            hits, attacks = (tally[f"{one.who.id}_{what}"] for what in ("hits", "attacks"))
            blows = f"{_some(hits, 'hit')} in {_some(attacks, 'attack')}" if attacks else ""
            name = f"  {title_of(one):<{width}}"
            lines.append(
                Text.assemble(
                    (name, PAPER), (fate[0].ljust(10 * bool(blows)), fate[1]), (blows, FADED)
                )
            )
    length = f"{_some(tally['rounds'], 'round')}, {_some(chronicle.last, 'turn')}"
    return [*lines, Text(), Text(f"{game.outlook().site} of seed {options.seed}: {length}", FADED)]


def _statistics(reel: Reel, quest: Quest) -> list[Text]:
    run, chronicle = reel.run, reel.chronicle
    tally, options = chronicle.tally, run.header.options

    def blows(side: str) -> str:
        hits, attacks, criticals, falls = (
            tally[f"{side}_{what}"] for what in ("hits", "attacks", "criticals", "falls")
        )
        return f"{hits} of {attacks} attacks hit, {criticals} critical; {_some(falls, 'fall')}"

    counts = [(quest.day, "day"), (chronicle.last, "turn")]
    counts += [(tally["fights"], "fight"), (tally["rounds"], "round")]
    counts += [(tally["undos"], "undo")] * bool(tally["undos"])
    rows = {
        "Length": f"{', '.join(_some(*count) for count in counts)}; {tally['hexes']} hexes walked",
        "Party": f"{blows('party')}; {tally['checks_passed']} of {tally['checks']} checks",
        "Foes": blows("foe"),
        "Seed": f"{options.seed}, {options.mode} mode" + ", ironman" * options.ironman,
    }
    if code := code_of(run.header):
        rows["Share"] = code
    lines = [Text.assemble((f"{name:<8}", BRASS), text) for name, text in rows.items()]
    if code and run.header.content != load_library(options.system, homebrew=False).fingerprint:
        lines.append(
            Text("Its content is not what ships today, so its code may play differently.", FADED)
        )
    return lines


def whole(reel: Reel) -> list[Text]:
    return [*story(reel.chronicle), *figures(reel)]


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
