"""What ends a subcommand with one message."""


class Failure(Exception):
    status = 1


class WrongUsage(Failure):
    status = 2
