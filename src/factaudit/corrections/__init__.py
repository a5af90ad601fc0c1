"""The tests that a correction must pass before it is written into a draft."""


class LeftToAPerson(Exception):
    """The correction stays a suggestion. The message completes "It is not applied, since ..."."""
