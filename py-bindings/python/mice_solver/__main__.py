"""The program ``mice``."""

import signal
import sys

from . import _native


def main() -> int:
    # The program handles Ctrl-C itself, unless it finds the signal ignored or taken.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_program(["mice", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
