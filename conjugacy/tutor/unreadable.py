"""The two ways in which a reader declines an answer."""


class Unreadable(Exception):
    """Why an answer cannot be judged, as the end of a sentence that begins with its name."""

    def __init__(self, mistake: str, cause: str) -> None:
        self.mistake = mistake
        self.cause = cause


class Blank(Exception):
    """The answer is still the placeholder."""
