"""Where the user's runs, packs and settings live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    moved = os.environ.get("BRASSHEX_HOME")
    return Path(moved).expanduser() if moved else user_data_path("brasshex", appauthor=False)
