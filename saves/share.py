"""Share codes and the daily seed. docs/replays.md describes a code's bytes."""

import re
from base64 import b32decode, b32encode
from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from content.store import load_library
from engine.errors import BrasshexError
from engine.rules.registry import SYSTEMS
from engine.world.state import NO_DIRECTOR, Mode, Options

_STANDARD, _CROCKFORD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_WRITING = str.maketrans(_STANDARD, _CROCKFORD)
_READING = str.maketrans(_CROCKFORD + "OIL", _STANDARD + "ABB", "-")
# Its prefix however it is spaced, or its groups of five under a wrong or missing prefix.
_LOOKS_LIKE_ONE = re.compile(
    r"BX-[0-9A-Z]{4,6}-.*"
    r"|(?=.*[0-9])(BX-[0-9A-Z]{5}|BX[0-9A-Z-]{14,}|(\w\w-)?([0-9A-Z]{5}-){3}[0-9A-Z-]+)"
)
_MODES: tuple[Mode, ...] = ("story", "standard", "gritty")
_WORDS, _NUMBER, _DAY = range(3)
_IRONMAN, _CHARGE = 0x40, 0x80
_FIRST_DAY = date(2020, 1, 1).toordinal()
_HEAD = 9
"""Bytes before the seed: flags, system, director, and two each for hero, content and rules."""


class Shared(NamedTuple):
    options: Options
    caution: str
    """Why the adventure may not be the one that was shared; empty if it is."""


def daily_seed(day: date | None = None) -> str:
    """The day turns at midnight UTC, so that everyone has the same one."""
    return f"daily {day or datetime.now(UTC).date()}"


def day_of(seed: str) -> date | None:
    try:
        day = date.fromisoformat(seed.removeprefix("daily "))
    except ValueError:
        return None
    return day if daily_seed(day) == seed else None


def is_code(typed: str) -> bool:
    return bool(_LOOKS_LIKE_ONE.fullmatch(_tidied(typed)))


def has_code(options: Options) -> bool:
    """A single fight follows from its encounter, and a sequel from all that came before."""
    return not (options.encounter or options.sequel)


def write_code(options: Options, content: str) -> str:
    """`content` is the fingerprint of the packs that the run began with."""
    form, seed = _packed(options.seed)
    flags = options.companions | _MODES.index(options.mode) << 2 | form << 4
    flags |= _IRONMAN * options.ironman | _CHARGE * (options.tactics == "charge")
    body = bytes([flags]) + _mark(options.system, 1) + _mark(options.director, 1)
    body += _mark(options.hero)
    body += _mark(content) + _rules_mark(options.system) + seed
    letters = b32encode(body + _digest(body)).decode().rstrip("=").translate(_WRITING)
    return "-".join(["BX", *wrap(letters, 5)])


def read_code(typed: str) -> Shared:
    body = _checked(typed)
    flags = body[0]
    system = _marked(SYSTEMS, body[1:2], "a rule system")
    library = load_library(system, homebrew=False)
    director = _marked([*library.directors, NO_DIRECTOR], body[2:3], "a director")
    hero = _marked(library.heroes, body[3:5], "a hero")
    try:
        seed, mode = _unpacked(flags >> 4 & 3, body[_HEAD:]), _MODES[flags >> 2 & 3]
    except ValueError, IndexError, OverflowError:
        raise BrasshexError("This share code is from a newer Brasshex.") from None
    options = Options(
        seed=seed,
        system=system,
        hero=hero,
        homebrew=False,
        companions=flags & 3,
        mode=mode,
        director=director,
        tactics="charge" if flags & _CHARGE else "full",
        ironman=bool(flags & _IRONMAN),
    )
    changed = ["rules"] * (body[7:9] != _rules_mark(system))
    changed += ["content"] * (body[5:7] != _mark(library.fingerprint))
    caution = f"This code was made under other {' and '.join(changed)}, so the run may differ."
    return Shared(options, caution if changed else "")


def _tidied(typed: str) -> str:
    """Spaces and every kind of dash become hyphens."""
    return "-".join(re.findall(r"[^\s\u2010-\u2015\u2212-]+", typed.upper()))


def _checked(typed: str) -> bytes:
    letters = _tidied(typed).removeprefix("BX")
    try:
        standard = letters.translate(_READING)
        data = b"" if "U" in letters else b32decode(standard + "=" * (-len(standard) % 8))
    except ValueError:
        data = b""
    if len(data) <= _HEAD + 2 or _digest(data[:-2]) != data[-2:]:
        raise BrasshexError("This share code is mistyped or cut short.")
    return data[:-2]


def _packed(seed: str) -> tuple[int, bytes]:
    if re.fullmatch("[1-9][0-9]*", seed):
        form, number = _NUMBER, int(seed)
    elif (day := day_of(seed)) and day.toordinal() > _FIRST_DAY:
        form, number = _DAY, day.toordinal() - _FIRST_DAY
    else:
        return _WORDS, seed.encode()
    return form, number.to_bytes((number.bit_length() + 7) // 8)


def _unpacked(form: int, data: bytes) -> str:
    number = int.from_bytes(data)
    if form == _DAY:
        return daily_seed(date.fromordinal(_FIRST_DAY + number))
    if form == _NUMBER:
        return str(number)
    if form == _WORDS:
        return data.decode()
    raise ValueError(form)


def _digest(data: bytes, size: int = 2) -> bytes:
    return blake2b(data, digest_size=size).digest()


def _mark(name: str, size: int = 2) -> bytes:
    """Unlike a place in a list, it stays the same when systems and heroes are added."""
    return _digest(name.encode(), size)


def _marked(names: Iterable[str], mark: bytes, what: str) -> str:
    for name in names:
        if _mark(name, len(mark)) == mark:
            return name
    raise BrasshexError(f"This share code needs {what} that is not shipped with this Brasshex.")


@cache
def _rules_mark(system: str) -> bytes:
    """The engine's own source, less the other systems: no version number can be forgotten."""
    root, others = Path(str(files("engine"))), SYSTEMS.keys() - {system}
    sources = sorted(file.relative_to(root).parts for file in root.rglob("*.py"))
    kept = (root.joinpath(*parts) for parts in sources if others.isdisjoint(parts))
    return _mark("".join(file.read_text(encoding="utf-8") for file in kept))
