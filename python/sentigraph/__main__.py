"""Run the command as `python -m sentigraph`, for when it is not on the PATH."""

import os
import signal
import subprocess
import sys

from ._binary import find_binary

if __name__ == "__main__":
    command = [find_binary(), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl-C too
    sys.exit(subprocess.call(command))
