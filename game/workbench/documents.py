"""An encounter and the file that it belongs in."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from content.encounters import encounter_text
from content.encounters.reading import parse_encounter
from content.files import blaming, read_text, write_text
from content.store import load_library
from engine.dice.seeds import read_seed
from engine.entries.encounters import Encounter
from engine.errors import BrasshexError
from engine.generate.battlefields import drawn
from engine.rules.registry import DEFAULT_SYSTEM, system_named
from game.setup import new_seed
from game.workbench.rerolls import fresh_encounter

SUFFIX = ".toml"


@dataclass
class Document:
    encounter: Encounter
    """As it was opened or last saved."""
    path: Path | None = None
    text: str | None = None
    """What the file then held, if there was one."""

    @staticmethod
    def begin(
        path: Path | None = None, system: str | None = None, seed: str | None = None
    ) -> Document:
        """The encounter in a file, or else a new one."""
        system = None if system is None else system_named(system)
        if path:
            with blaming(path):
                if path.exists():
                    return Document._existing(path, system, seed)
                if path.suffix.lower() != SUFFIX:
                    raise BrasshexError(f"There is no such file. A new one must end in {SUFFIX}.")
                if not path.parent.is_dir():
                    raise BrasshexError("There is no such folder.")
        system, seed = system or DEFAULT_SYSTEM, new_seed() if seed is None else read_seed(seed)
        return Document(fresh_encounter(load_library(system), system, seed), path)

    @staticmethod
    def read(path: Path) -> Document:
        with blaming(path):
            return Document._existing(path, None, None)

    @staticmethod
    def _existing(path: Path, system: str | None, seed: str | None) -> Document:
        text = read_text(path)
        encounter = parse_encounter(text)
        if system not in (None, encounter.system):
            raise BrasshexError(f"This is for {encounter.system}, but {system} was asked for.")
        if seed is not None:
            raise BrasshexError("This has its own seed. --seed is for a new encounter.")
        return Document(encounter, path, text)

    @property
    def is_on_disk(self) -> bool:
        return self.text is not None

    @property
    def label(self) -> str:
        return "".join(filter(str.isprintable, self.path.name)) if self.path else ""

    def differs_from(self, encounter: Encounter) -> bool:
        return encounter != self.encounter

    def is_own(self, path: Path) -> bool:
        return bool(self.path and self.is_on_disk and path.resolve() == self.path.resolve())

    def may_replace(self, path: Path) -> bool:
        """Only its own file, and only if nobody has changed that since."""
        with suppress(OSError, BrasshexError):
            return self.is_own(path) and read_text(path) == self.text
        return False

    def save(self, encounter: Encounter, path: Path, *, replace: bool) -> None:
        """The comments go with it to a new name. Any added to its file meanwhile are kept too."""
        with blaming(path):
            over = read_text(path) if self.is_own(path) and path.exists() else self.text
            text = encounter_text(_lasting(encounter), over or "")
        write_text(path, text, replace=replace)
        self.encounter, self.path, self.text = encounter, path, text


def _lasting(encounter: Encounter) -> Encounter:
    """Places would mean nothing if a later version made another map from the seed."""
    is_placed = any(troop.at for team in encounter.sides for troop in team.troops)
    if encounter.map.rows or not is_placed:
        return encounter
    return drawn(load_library(encounter.system), encounter)
