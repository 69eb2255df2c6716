"""Errors that the user of a command can correct."""


class UserError(Exception):
    """A failure whose message states the remedy; the command line prints it without a traceback."""


class TenantMovedError(UserError):
    def __init__(self, message: str, database: str) -> None:
        super().__init__(message)
        self.database = database
