"""An article in full, with the numbers that its rule system gives it."""

from rich.text import Text

from engine.entries.beings import Creature, Gear
from engine.entries.encounters import Troop
from engine.entries.library import Library
from engine.play.briefing import dossiers_of, numbers_of
from game import sheets
from game.colours import BRASS, FADED, WARNING
from game.compendium.index import Article

_SOURCES = {"book": "From the book", "house": "Our own"}
_GAPS = {"partial": "Only partly in play", "narrated": "Left to the oracle"}


def page(library: Library, system: str, article: Article) -> list[Text]:
    entry = article.entry
    origin = Text(
        f"{article.kind.replace('-', ' ').capitalize()} · {_SOURCES[entry.source]}", FADED
    )
    rules = [Text.assemble(("· ", BRASS), rule) for rule in article.rules]
    parts = [[origin], [Text(article.text)] * bool(article.text), rules]
    if isinstance(entry, Creature):
        (dossier,) = dossiers_of(library, system, [Troop(creature=entry.id)])
        parts = [[origin], rules[:1], sheets.dossier_lines(dossier)]
    elif isinstance(entry, Gear) and (numbers := numbers_of(library, system, entry.id)):
        rules.insert(0, Text.assemble(("· ", BRASS), numbers))
    if entry.note:
        gap = _GAPS.get(entry.automation)
        parts.append([Text(f"{gap}: {entry.note}", WARNING) if gap else Text(entry.note, FADED)])
    return [line for part in parts if part for line in (Text(), *part)][1:]
