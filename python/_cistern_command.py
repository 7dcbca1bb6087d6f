"""The commands of an installed wheel. They stand outside the package, so that NumPy need not be loaded."""

import os
import signal
import sys


def main() -> None:
    """Becomes the program, which thus gets signals and gives its exit status itself."""
    program = os.path.join(os.path.dirname(__file__), "cistern", "bin", "cistern")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that
    os.execv(program, [program, *sys.argv[1:]])


def farm() -> None:
    try:
        from cistern.farm import _command
    except ImportError as error:
        print(f"cistern-farm: {error}", file=sys.stderr)
        sys.exit(2)
    _command.main()
