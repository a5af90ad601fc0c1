"""What a user is told when a run ends in an exception."""

from factaudit.errors import FactauditError


def describe_fault(error: BaseException) -> str:
    """One line. An unforeseen error's own message is left out, since it may hold a key or part of a text."""
    if isinstance(error, FactauditError):
        return str(error)
    return f"This is a fault in factaudit ({type(error).__name__}). Set FACTAUDIT_DEBUG=1 to see where, and report it."
