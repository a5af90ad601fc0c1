"""What editors decided about a stored run."""

from typing import Literal

from factaudit.report.base import Model
from factaudit.report.claims import Waiver

Choice = Literal["accepted", "rejected"]


class Decisions(Model):
    """Each under the key of its claim or finding: a claim's `id`, or `finding-` and the finding's place from 0."""

    corrections: dict[str, Choice] = {}
    waivers: dict[str, Waiver] = {}
