"""The `assetbuild` command, as a wheel installs it. `python -m assetbuild` runs it too."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python would only note Ctrl-C, for when the command has ended. A signal that is ignored stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["assetbuild", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
