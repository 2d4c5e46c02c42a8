"""The user's preferences, which are no part of any run."""

from pathlib import Path

import msgspec

from content.home import home
from engine.errors import BrasshexError


class Settings(msgspec.Struct):
    ask: list[str] = []
    """The kinds of interrupting choice that are put to the player, not made by default."""

    def toggle_asking(self, kind: str) -> None:
        self.ask = sorted(set(self.ask) ^ {kind})
        draft = _file().with_suffix(".new")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(self)))
            draft.replace(_file())
        except OSError as error:
            raise BrasshexError(f"{_file()}: {error.strerror}.") from error


def load_settings() -> Settings:
    try:
        return msgspec.json.decode(_file().read_text(encoding="utf-8-sig"), type=Settings)
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError) as error:
        raise BrasshexError(f"{_file()}: {error}.") from error


def _file() -> Path:
    return home() / "settings.json"
