"""Starts a subcommand, and turns its failure into a message and an exit status."""

import importlib
import io
import os
import signal
import sys

from .errors import Failure


def main(fedwarp: str, subcommand: str, arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        status: int = importlib.import_module(f".{subcommand}", __package__).main(fedwarp, arguments)
        return status
    except Failure as failure:
        print(f"fedwarp: {failure}", file=sys.stderr)
        return failure.status
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)  # or Python would complain of it again at the end
    except OSError as error:
        print(f"fedwarp: {f'{error.filename}: ' if error.filename else ''}{error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
