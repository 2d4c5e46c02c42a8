"""Puts what someone typed into the spelling that a type wants, or says plainly why it cannot."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from msgspec import Struct, inspect, to_builtins

from content.files import blaming
from engine.entries.library import Library
from engine.errors import BrasshexError, UnknownName

MOST_LETTERS = 2000
MOST_UNBOUNDED = 100
"""For a number whose type sets no limit. Nothing on a character sheet comes near it."""

Table = dict[str, object]


def folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", name).strip().casefold())


def spelt(typed: object, what: str, known: Iterable[str] | Mapping[str, str]) -> str:
    """One of the known names, whatever the case. A mapping is from other names to those meant."""
    meant = known if isinstance(known, Mapping) else {name: name for name in known}
    if not isinstance(typed, str):
        raise BrasshexError(f"This must be the name of a {what}, in quotes.")
    if typed in meant:
        return meant[typed]
    wanted = folded(typed)
    for name, meaning in meant.items():
        if folded(name) == wanted:
            return meaning
    raise UnknownName(what, typed[:80], set(meant.values()))


def names_of(library: Library, *kinds: str) -> dict[str, str]:
    """The ids and names of some kinds of entry, each with its id. Ids come first."""
    entries = [entry for kind in kinds for entry in library.kinds.get(kind, {}).values()]
    names = {entry.id: entry.id for entry in entries}
    for entry in entries:
        names.setdefault(entry.name, entry.id)
    return names


def table_of(value: object, keys: Iterable[str] | None = None) -> Table:
    """A table, with its keys spelt as the given ones are."""
    if not isinstance(value, dict):
        raise BrasshexError("This must be a table of names and values.")
    if keys is None:
        return dict(value)
    known = list(keys)
    return _keyed((spelt(key, "field", known), item) for key, item in value.items())


def list_of(value: object) -> list[object]:
    """One thing will do for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


@cache
def fields_of(shape: type) -> dict[str, inspect.Type]:
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    return {field.name: field.type for field in info.fields}


def given_fields(struct: Struct, *left_out: str) -> Table:
    """Those that differ from their defaults, as plain data."""
    return {key: item for key, item in to_builtins(struct).items() if key not in left_out}


def tidy_table(library: Library, value: object, fields: Mapping[str, inspect.Type]) -> Table:
    """Any of the fields may be missing."""
    table = table_of(value, fields)
    return {key: _tidy_at(library, key, item, fields[key]) for key, item in table.items()}


def tidy(library: Library, value: object, info: inspect.Type) -> object:
    match info:
        case inspect.Metadata(extra={"refers": kinds}):
            return spelt(value, " or ".join(kinds), names_of(library, *kinds))
        case inspect.Metadata(type=inner):
            return tidy(library, value, inner)
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return tidy(library, value, inner)
        case inspect.UnionType(types=types):
            return _tidy_union(library, value, types)
        case inspect.StructType(cls=shape):
            return tidy_table(library, value, fields_of(shape))
        case inspect.VarTupleType(item_type=inspect.StructType() as item) if isinstance(
            value, dict
        ):
            return {_text(key): _tidy_at(library, key, one, item) for key, one in value.items()}
        case inspect.VarTupleType(item_type=item):
            return [tidy(library, one, item) for one in list_of(value)]
        case inspect.TupleType(item_types=items):
            if len(list_of(value)) != len(items):
                raise BrasshexError(f"This must be a list of {len(items)} numbers.")
            return [tidy(library, *pair) for pair in zip(list_of(value), items, strict=True)]
        case inspect.DictType(key_type=keys, value_type=items):
            return _keyed(
                (str(tidy(library, key, keys)), _tidy_at(library, key, item, items))
                for key, item in table_of(value).items()
            )
    return _tidy_leaf(value, info)


def _tidy_at(library: Library, key: str, value: object, info: inspect.Type) -> object:
    with blaming(key):
        return tidy(library, value, info)


def _tidy_union(library: Library, value: object, types: tuple[inspect.Type, ...]) -> object:
    """A choice of words from several lists, or of effects."""
    words = [one.values for one in types if isinstance(one, inspect.LiteralType)]
    if words:
        return spelt(value, "choice", [str(word) for values in words for word in values])
    effects = {str(one.tag): one for one in types if isinstance(one, inspect.StructType)}
    table = table_of(value)
    with blaming("do"):
        tag = spelt(table.pop("do", None), "effect", list(effects))
    return {"do": tag, **tidy_table(library, table, fields_of(effects[tag].cls))}


def _tidy_leaf(value: object, info: inspect.Type) -> object:
    match info:
        case inspect.LiteralType(values=values):
            choices = {str(choice): choice for choice in values}
            # Sheets write a die as d8, where the content has 8.
            typed = re.sub(r"^[dD](?=\d+$)", "", str(value))
            return choices[spelt(typed, "choice", list(choices))]
        case inspect.BoolType() if not isinstance(value, bool):
            raise BrasshexError("This must be true or false, with no quotes.")
        case inspect.IntType(ge=least, le=most):
            return _number(value, least, most, whole=True)
        case inspect.FloatType(ge=least, le=most):
            return _number(value, least, most, whole=False)
        case inspect.StrType():
            return _text(value)
    return value


def _number(value: object, least: float | None, most: float | None, *, whole: bool) -> float:
    least = -MOST_UNBOUNDED if least is None else least
    most = MOST_UNBOUNDED if most is None else most
    if isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most:
        if not whole:
            return value
        if value == int(value):
            return int(value)
    kind = "whole number" if whole else "number"
    quotes = ", with no quotes" * isinstance(value, str)
    raise BrasshexError(f"This must be a {kind} from {least:g} to {most:g}{quotes}.")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise BrasshexError("This must be text, in quotes.")
    if len(value) > MOST_LETTERS:
        raise BrasshexError(f"This may be at most {MOST_LETTERS} characters long.")
    text = " ".join(value.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise BrasshexError("This has characters that cannot be printed.")
    return text


def _keyed(pairs: Iterable[tuple[str, object]]) -> Table:
    table: Table = {}
    for key, item in pairs:
        if key in table:
            raise BrasshexError(f"'{key}' is given twice.")
        table[key] = item
    return table
