"""The errors that reach a user. Each message is one line, and names the cause and its remedy."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class FactauditError(Exception):
    """Base of every error that factaudit raises on purpose."""


class InputError(FactauditError):
    """A text, an evidence file or a batch case cannot be read."""


class LimitError(InputError):
    """An input is past one of the limits in the settings."""


class SettingsError(FactauditError):
    """A setting is invalid, or asks for something that is not installed."""


class ModelError(FactauditError):
    """A local model cannot be fetched or loaded."""


class StorageError(FactauditError):
    """Stored data cannot be read or written."""


class ServiceError(FactauditError):
    """An outside service failed. What depended on it is `not_checked`, never false and never fine."""


class BudgetError(ServiceError):
    """The run reached its cap on searches, pages, dollars or seconds."""


class Cancelled(FactauditError):
    """The run was stopped by its caller."""


def describe_fault(error: BaseException) -> str:
    """One line. An unforeseen error's own message is left out, since it may hold a key or part of a text."""
    if isinstance(error, FactauditError):
        return str(error)
    return f"This is a fault in factaudit ({type(error).__name__}). Set FACTAUDIT_DEBUG=1 to see where, and report it."


def describe_invalid(error: "ValidationError") -> str:
    """The first fault, in one line. It leaves out the value, which may be a key or a long text."""
    fault = error.errors()[0]
    message = fault["msg"].removeprefix("Value error, ")
    message = message[:1].lower() + message[1:]
    return f"`{'.'.join(map(str, fault['loc']))}`: {message}" if fault["loc"] else message
