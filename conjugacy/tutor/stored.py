"""A verdict as it is saved among a notebook's outputs.

Students keep these, so the format only ever grows.
"""

MIME_TYPE = "application/vnd.conjugacy.verdict+json"
CORRECT, NOT_YET, NOT_ATTEMPTED = STATUSES = ("correct", "not yet", "not attempted")
NOT_CHECKED = "not checked"  # the check could not work, which says nothing about the student


def record(question: str, status: str, mistake: str | None) -> dict[str, object]:
    if status == NOT_CHECKED:  # format 1 has three statuses, and this one counts for nothing
        return record(question, NOT_ATTEMPTED, None) | {"checked": False}
    return {"format": 1, "question": question, "status": status, "mistake": mistake}


def read(data: object) -> tuple[str, str, str | None]:
    """Question, status and mistake of a saved record."""
    match data:
        case {"question": str(question), "status": status, "mistake": str() | None as mistake} if (
            status in STATUSES
        ):
            return question, status, mistake
    raise ValueError("a saved verdict is malformed")
