"""The `graphgames` command."""

import os
import signal
import sys
from typing import NoReturn

from . import _native


def main(launcher: list[str] | None = None) -> NoReturn:
    """Run the command. Job scripts start it by the words of `launcher`, or by this script."""
    # Undo what Python did to the signals that this process inherited.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    launcher = launcher or [os.path.abspath(sys.argv[0])]
    sys.exit(_native.command(["graphgames", *sys.argv[1:]], launcher))


if __name__ == "__main__":
    main([sys.executable, "-m", "graphgames"])
