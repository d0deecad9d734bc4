"""The `course` command."""


class CourseError(Exception):
    """Something the user can put right. The command prints it without a traceback."""
