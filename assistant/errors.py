"""The one exception that a user ever meets."""


class InputError(Exception):
    """Input or a call that can't be used. `code` names its wording, and `facts` fill that in."""

    def __init__(self, code: str, /, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        return f"{self.code}: {self.facts}"
