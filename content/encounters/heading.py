"""What encounter and party files both begin with."""

from collections.abc import Iterable

from content.encounters.spelling import Table, folded, spelt, table_of
from engine.errors import BrasshexError
from engine.rules.registry import DEFAULT_SYSTEM, SYSTEMS

FORMAT = 1


def take_heading(document: Table, keys: Iterable[str]) -> tuple[str, Table]:
    """The rule system, and the rest of the file with its keys spelt."""
    version = next((document[key] for key in document if folded(key) == "format"), FORMAT)
    if version != FORMAT:
        is_newer = isinstance(version, int) and version > FORMAT
        advice = "Upgrade Brasshex to read it." if is_newer else f"Write format = {FORMAT}."
        raise BrasshexError(f"format: Only format {FORMAT} can be read. {advice}")
    table = table_of(document, ("format", "system", *keys))
    table.pop("format", None)
    return spelt(table.pop("system", DEFAULT_SYSTEM), "rule system", list(SYSTEMS)), table
