"""The entry point. It imports as little as it can, so that the title screen opens at once."""

import gc
import sys

from engine.errors import BrasshexError
lazy from game.cli import commands
lazy from game.tui.app import open_screen


def main() -> None:
    try:
        if sys.argv[1:]:
            gc.disable()  # Imports make no garbage, and the search for it slows them.
            command_line = commands.app
            gc.freeze()
            gc.enable()
            command_line(prog_name="brasshex")
        else:
            open_screen()
    except BrasshexError as error:
        sys.exit(f"brasshex: {error}")
    finally:
        # Or Python would spend up to half a second taking the caches apart, on the way out.
        gc.freeze()


if __name__ == "__main__":
    main()
