import re
from pathlib import Path

import pytest

import engine
from engine.rules.registry import SYSTEMS

ROOT = Path(engine.__file__).parents[1]
RULES = ROOT / "engine" / "rules"
PACKAGES = [folder.parent for folder in ROOT.glob("*/__init__.py") if folder.parent.name != "tests"]
SOURCES = [*ROOT.glob("*.py"), *(file for package in PACKAGES for file in package.rglob("*.py"))]


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_the_registry_and_its_own_folder_name_a_system(system):
    name = re.compile(rf"(?<![a-z])({system}|{re.escape(SYSTEMS[system][0])})", re.IGNORECASE)
    naming = [file for file in SOURCES if name.search(file.read_text(encoding="utf-8"))]
    assert [f for f in naming if not f.is_relative_to(RULES / system)] == [RULES / "registry.py"]
