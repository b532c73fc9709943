"""Command lines, with errors like those of the rest of the command."""

import argparse
from typing import NoReturn

from .errors import WrongUsage


class Parser(argparse.ArgumentParser):
    def __init__(self, subcommand: str, usage: str, description: str, epilog: str = "") -> None:
        super().__init__(f"fedwarp {subcommand}", f"fedwarp {subcommand} {usage}", description, epilog,
                         formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise WrongUsage(f"{message.removeprefix('argument ')}; see `{self.prog} --help`")
