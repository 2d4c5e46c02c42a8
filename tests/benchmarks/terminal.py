"""A program in a real pseudo-terminal, with its output timed. It needs a POSIX system."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
from time import perf_counter

QUIET = 0.12
"""Output is taken to be finished when none has come for this many seconds."""


class Terminal:
    def __init__(self, command, home, size=(160, 50)):
        self._fd, other = pty.openpty()
        fcntl.ioctl(other, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        env = {**os.environ, "BRASSHEX_HOME": str(home), "TERM": "xterm-256color"}
        env |= {"COLORTERM": "truecolor", "PYTHONDONTWRITEBYTECODE": ""}
        self.started = perf_counter()
        self.process = subprocess.Popen(
            command, stdin=other, stdout=other, stderr=other, env=env, start_new_session=True
        )
        os.close(other)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._fd)

    def wait_for(self, text):
        """Seconds from launch until some text is drawn."""
        seen = b""
        while text.encode() not in seen:
            if not select.select([self._fd], [], [], 20)[0]:
                raise TimeoutError(seen[-2000:])
            seen += os.read(self._fd, 1 << 20)
        return perf_counter() - self.started

    def press(self, keys, patience=QUIET):
        """Seconds from the key to the last byte of all that it causes to be drawn."""
        start = last = perf_counter()
        os.write(self._fd, keys.encode())
        while select.select([self._fd], [], [], patience)[0]:
            os.read(self._fd, 1 << 20)
            last = perf_counter()
        return last - start

    def press_until(self, keys, text):
        """Seconds from the key until some text is drawn, whatever else is being drawn."""
        start = perf_counter() - self.started
        os.write(self._fd, keys.encode())
        return self.wait_for(text) - start

    def peak_megabytes(self):
        """Only Linux tells this."""
        with open(f"/proc/{self.process.pid}/status") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1024
