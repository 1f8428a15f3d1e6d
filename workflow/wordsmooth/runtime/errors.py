"""The error for mistakes that the user can mend."""


class InputError(ValueError):
    """Bad input. The message names the cause, so commands show it without a traceback."""
