"""The compendium on screen: type to search, and Enter to read."""

from rich.text import Text

from content.store import load_library
from game.colours import FADED
from game.compendium.index import Article, articles, find
from game.compendium.pages import page
from game.tui.dialogs import Asker, Dialog, Listing, Row
from game.wording import capital

MOST_LISTED = 60
"""Any more would make typing lag."""


class _Search(Listing):
    def __init__(self, every: list[Article], typed: str, chosen: str | None) -> None:
        self._every, self._typed = every, typed
        prompt = "Type a name, or what it does"
        rows = self._matching() or [Row(None, "")]
        super().__init__(
            "Compendium", (), rows, chosen=chosen, broad=True, field=prompt, typed=typed
        )

    @property
    def typed(self) -> str:
        return self._typed

    def _matching(self) -> list[Row]:
        found = find(self._every, self._typed)
        more = Row(None, Text(f"and {len(found) - MOST_LISTED} more", FADED))
        return [*map(_row, found[:MOST_LISTED]), *[more] * (len(found) > MOST_LISTED)]

    def _about(self, key: str | None) -> str:
        return next((" ".join(a.rules) or a.text for a in self._every if _key(a) == key), "")


async def browse(system: str, ask: Asker, *, homebrew: bool = True) -> None:
    library = load_library(system, homebrew=homebrew)
    every = articles(library)
    search = _Search(every, "", None)
    while key := await ask(search):
        article = next(one for one in every if _key(one) == key)
        await ask(Dialog(capital(article.name), page(library, system, article), broad=True))
        search = _Search(every, search.typed, key)


def _key(article: Article) -> str:
    return f"{article.kind}:{article.entry.id}"


def _row(article: Article) -> Row:
    kind = article.kind.replace("-", " ")
    label = Text.assemble(f"{capital(article.name)[:29]:<30}", (f"{kind:<19}{article.text}", FADED))
    return Row(_key(article), label, " ".join(article.rules) or article.text)
