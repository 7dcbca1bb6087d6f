"""The `cistern` command of an installed wheel. It stands outside the package, so that NumPy need not be loaded."""

import os
import signal
import sys


def main() -> None:
    """Becomes the program, which thus gets signals and gives its exit status itself."""
    program = os.path.join(os.path.dirname(__file__), "cistern", "bin", "cistern")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that
    os.execv(program, [program, *sys.argv[1:]])
