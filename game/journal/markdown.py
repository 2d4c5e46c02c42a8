"""The journal as Markdown."""

from collections.abc import Iterator

from game.handouts.stat_blocks import escaped
from game.journal import appendices
from game.journal.appendices import Item
from game.journal.chapters import Block
from game.journal.record import Record
from game.journal.story import chapters_of
from game.journal.voice import printable

_LABELS = {"note": "> *Note:* ", "oracle": "> *Oracle:* "}


def journal(record: Record) -> str:
    return "\n\n".join(_parts(record)) + "\n"


def _parts(record: Record) -> Iterator[str]:
    known = record.known
    yield f"# {escaped(printable(known.title))}"
    yield f"*{escaped(appendices.byline(record))}*"
    for chapter in chapters_of(record):
        if chapter.title:
            yield f"## {escaped(printable(chapter.title))}"
            yield f"*{chapter.days}*"
        yield from map(_block, chapter.blocks)
    if still := appendices.unfinished(known):
        yield f"*{still}*"
    yield "---"
    yield "## Threads"
    for heading, items in appendices.threads(known).items():
        yield f"### {heading}"
        yield "\n".join(f"- [{' ' if one.is_open else 'x'}] {_item(one)}" for one in items)
    yield "## People"
    yield from map(_item, appendices.people(known))


def _block(block: Block) -> str:
    return _LABELS.get(block.kind, "") + escaped(block.text)


def _item(item: Item) -> str:
    return f"**{escaped(item.name)}** {escaped(item.text)}".rstrip()
