"""A setting for each of a creature's numbers, found from the shape that its system gives it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct, inspect

from content.encounters.spelling import fields_of
from engine.entries.base import Entry
from engine.entries.beings import Arms, Creature, Gear
from engine.entries.encounters import Troop
from engine.entries.library import Library
from engine.generate.creatures import creature_of
from game.wording import capital
from game.workbench.forms import Setting, choice, number, number_in, subform, switch, words

Path = tuple[str, ...]

_SHARED = {*Creature.__struct_fields__}
_NOT_AN_ATTACKS = {*Gear.__struct_fields__, "verb"}
_DERIVED = "The rules work it out, unless it is given."


class Stats:
    def __init__(
        self, library: Library, troop: Callable[[], Troop], put: Callable[[Path, object, str], None]
    ) -> None:
        """`put` takes a stat's path, its new value or None for the usual one, and its name."""
        self._library, self._troop, self._put = library, troop, put

    def shared(self, field: str, about: str) -> Setting:
        """One of those that creatures have in every system."""
        [setting] = self._leaves(
            (field,), capital(field), fields_of(Creature)[field], self._reader(field)
        )
        return setting._replace(about=f"{about} {setting.about}")

    def own(self) -> Iterator[Setting]:
        """Tables and attacks have a heading each, and the single numbers share one."""
        creature, singles = creature_of(self._library, self._troop()), list[Setting]()
        for field, info in fields_of(type(creature)).items():
            value, read = getattr(creature, field), self._reader(field)
            if field in _SHARED:
                continue
            if field == "attacks":
                for index, attack in enumerate(value):
                    yield from self._attack(index, attack)
            elif isinstance(value, Struct | dict):
                yield Setting(_spoken(field))
                yield from self._leaves((field,), "", info, read)
            else:
                singles += self._leaves((field,), _spoken(field), info, read)
        yield from (Setting("Other numbers"), *singles)

    def _attack(self, index: int, attack: Arms) -> Iterator[Setting]:
        given, names = self._troop().stats.get("attacks", {}), (attack.id, attack.name.casefold())
        key = str(index)
        if isinstance(given, dict):
            key = next((name for name in given if name.casefold() in names), attack.id)
        yield Setting(f"Attack: {attack.name}")
        for field, info in fields_of(type(attack)).items():
            if field not in _NOT_AN_ATTACKS:
                name, read = (
                    _spoken(f"{attack.name} {field}"),
                    self._reader("attacks", index, field),
                )
                yield from self._leaves(("attacks", key, field), name, info, read)

    def _reader(self, *steps: str | int) -> Callable[[], object]:
        def read() -> object:
            value: object = creature_of(self._library, self._troop())
            for step in steps:
                value = _part(value, step)
            return value

        return read

    def _leaves(
        self, path: Path, name: str, info: inspect.Type, read: Callable[[], object]
    ) -> Iterator[Setting]:
        parts: Mapping[str, inspect.Type] = {}
        match info:
            case inspect.UnionType(types=(inner, inspect.NoneType())):
                for setting in self._leaves(path, name, inner, read):
                    yield setting._replace(about=_DERIVED if read() is None else setting.about)
            case inspect.StructType(cls=shape) if read() is not None:
                parts = fields_of(shape)
            case inspect.DictType(key_type=inspect.LiteralType(values=keys), value_type=item):
                parts = {str(key): item for key in keys}
            case _ if found := self._leaf(name, info, read, lambda new: self._put(path, new, name)):
                is_given = self._given(path) is not None
                yield found._replace(
                    restore=(lambda: self._put(path, None, name)) if is_given else None
                )
        for key, item in parts.items():
            inner_name = _spoken(f"{name} {key}".strip())
            yield from self._leaves((*path, key), inner_name, item, _deeper(read, key))

    def _given(self, path: Path) -> object:
        value: object = self._troop().stats
        for key in path:
            value = _part(value, int(key) if isinstance(value, list) else key)
        return value

    def _leaf(
        self,
        name: str,
        info: inspect.Type,
        read: Callable[[], object],
        put: Callable[[object], None],
    ) -> Setting | None:
        """Effects are left to the encounter's file."""
        value, entries = read(), self._options(info)
        match info:
            case _ if entries:
                options = {key: label for key, (label, _) in entries.items()}
                abouts = {key: about for key, (_, about) in entries.items()}
                return choice(name, value, options, put, abouts=abouts)
            case inspect.BoolType():
                return switch(name, bool(value), put)
            case inspect.IntType() | inspect.FloatType():
                step = 1 if isinstance(info, inspect.IntType) else 0.1
                return number(
                    name, value if isinstance(value, int | float) else None, put, step=step
                )
            case inspect.VarTupleType(item_type=item) if self._options(item):
                return several(name, self._options(item), lambda: _items(read()), put)
            case inspect.TupleType() | inspect.VarTupleType(item_type=inspect.IntType()):
                return words(
                    name,
                    " ".join(map(str, _items(value))),
                    lambda typed: put([*map(number_in, typed.replace(",", " ").split())] or None),
                    "Numbers, with spaces between them.",
                )
        return None

    def _options(self, info: inspect.Type) -> dict[object, tuple[str, str]]:
        match info:
            case inspect.Metadata(extra={"refers": kinds}):
                entries = self._library.of(Entry, *kinds).values()
                return {entry.id: (entry.name, entry.text) for entry in entries}
            case inspect.LiteralType(values=values):
                return {value: (str(value), "") for value in values}
        return {}


def several(
    name: str,
    options: Mapping[object, tuple[str, str]],
    read: Callable[[], Sequence[object]],
    put: Callable[[list[object]], object],
    about: str = "",
) -> Setting:
    """Any number of some options, each with a label and a description."""

    def one(value: object, label: str, text: str) -> Setting:
        others = [other for other in read() if other != value]
        return switch(capital(label), value in read(), lambda on: put(others + [value] * on), text)

    shown = ", ".join(options[value][0] for value in read() if value in options)
    return subform(name, shown, lambda: (one(key, *look) for key, look in options.items()), about)


def _part(value: object, step: str | int) -> object:
    if isinstance(step, int):
        return _items(value)[step]
    return value.get(step) if isinstance(value, dict) else getattr(value, step, None)


def _deeper(read: Callable[[], object], key: str) -> Callable[[], object]:
    return lambda: _part(read(), key)


def _items(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple) else []


def _spoken(field: str) -> str:
    return capital(field.replace("_", " ").replace("-", " "))
