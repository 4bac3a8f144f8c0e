"""Errors whose message is written for the user."""


class InputError(ValueError):
    """Input that cannot be used. The message gives the cause and the fix."""


class ChoiceNeeded(InputError):
    """A file can be read in several ways; `option` is the reader's argument that settles it."""

    def __init__(self, message: str, option: str, choices: list[str]) -> None:
        listed = ", ".join(choices[:20])
        super().__init__(f"{message} Choose one of: {listed} (--{option.replace('_', '-')} in the command).")
        self.question = message
        self.option = option
        self.choices = choices
