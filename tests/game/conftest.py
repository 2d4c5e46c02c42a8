import io
import sys

import pytest

from game.cli.main import main


@pytest.fixture
def brasshex(monkeypatch, capsys):
    """Runs a command, and gives its exit code or message, and what it printed."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["brasshex", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, capsys.readouterr().out

    return run
