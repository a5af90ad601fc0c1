"""The tests that a correction must pass before it is written into a draft."""


class LeftToAPerson(Exception):
    """The correction stays a suggestion. The message completes "The correction is only a suggestion, since ..."."""
