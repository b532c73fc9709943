"""What the command starts for its subcommands in Python: python3 FOLDER FEDWARP SUBCOMMAND [ARGUMENT...]."""

import sys

if sys.version_info < (3, 9):
    sys.exit("fedwarp: this needs Python 3.9 or later; name one in $FEDWARP_PYTHON")

from fedwarp_tools.command import main

sys.exit(main(sys.argv[1], sys.argv[2], sys.argv[3:]))
