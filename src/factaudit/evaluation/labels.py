"""Labelled cases: the lines of a batch, each with the right answer under `gold`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, ConfigDict, Field, NonNegativeInt, ValidationError

from factaudit.case import Case
from factaudit.errors import InputError, describe_invalid
from factaudit.evaluation.drafts import Part
from factaudit.intake import BadCase, decode
from factaudit.intake.batch_cases import parse_cases
from factaudit.intake.documents import load
from factaudit.intake.records import is_json, read_json
from factaudit.report import AuditVerdict, CheckVerdict, Command, FactorName, Model, Report, Verdict, VerifyVerdict

PRESENT = 5
"""The score from which a factor counts as present: a probability of one half."""

_Label = Literal["supported", "refuted", "unsupported", "mixed", "unverified", "clean", "flawed"]
_FALSE: list[Verdict] = ["leaning_false", "mostly_false", "false"]
_VERDICTS_OF_LABEL: dict[_Label, list[Verdict]] = {
    "supported": ["true", "mostly_true", "leaning_true"],
    "refuted": _FALSE,
    "unsupported": ["mixed", "unverified", *_FALSE],
    "mixed": ["mixed"],
    "unverified": ["unverified"],
    "clean": ["pass"],
    "flawed": ["fail"],
}
_VERDICTS_OF_COMMAND: dict[Command, tuple[Verdict, ...]] = {
    "audit": get_args(AuditVerdict),
    "check": get_args(CheckVerdict),
    "verify": get_args(VerifyVerdict),
    "score": (),
}


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


class Gold(Model):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    verdict: Annotated[list[Verdict], BeforeValidator(_listed)] = []
    """Any of these is right."""
    label: _Label | None = None
    """For `verify`, a side of the scale in place of `verdict`. For `check`, `clean` or `flawed`."""
    parts: list[Part] = []
    """For `check`: the draft's sentences, each with its label."""
    factors: dict[FactorName, bool] = {}
    scopes: Annotated[list[NonNegativeInt], BeforeValidator(_listed), Field(max_length=2)] = []
    """The fewest that the report should keep apart, and optionally the most."""
    group: str | None = None
    """Equal for the forms of one claim."""
    form: Literal["statement", "question", "negation"] | None = None

    @property
    def verdicts(self) -> list[Verdict]:
        return self.verdict + (_VERDICTS_OF_LABEL[self.label] if self.label else [])

    @property
    def has_answer(self) -> bool:
        return bool(self.verdicts or self.factors or self.scopes)

    def is_met_by(self, report: Report) -> bool:
        scores = {name: factor.score for name, factor in report.factors.items()}
        kept = len(report.scopes)
        return (
            (not self.verdicts or report.verdict in self.verdicts)
            and all(kept >= fewest for fewest in self.scopes[:1])
            and all(kept <= most for most in self.scopes[1:])
            and all(
                (score := scores.get(name)) is not None and (score >= PRESENT) == present
                for name, present in self.factors.items()
            )
        )


@dataclass(frozen=True)
class LabelledCase:
    case: Case
    gold: Gold


def read_labelled(path: Path, factor: FactorName | None = None) -> list[LabelledCase]:
    """All cases, or an error before any has cost anything. A `label` of 0 or 1 says whether `factor` is present."""
    content = load(path, None)
    text = decode(content, str(path)).text
    if not is_json(text):
        raise InputError(f"{path} holds no labelled cases. Give JSON Lines: batch cases, each with `gold`.")
    labelled = []
    for record, case in zip(read_json(text, {}), parse_cases(content, str(path), path.parent), strict=True):
        if isinstance(case, BadCase):
            raise InputError(f"{path}: {case.error}")
        try:
            gold = _read_gold(record.fields.get("gold"), case.command, factor)
        except ValueError as error:
            fault = describe_invalid(error) if isinstance(error, ValidationError) else error
            raise InputError(f"{path}: Line {record.line}, in `gold`: {fault}. See docs/eval-command.md.") from None
        labelled.append(LabelledCase(case.model_copy(update={"id": case.id or f"line-{record.line}"}), gold))
    return labelled


def _read_gold(given: object, command: Command, factor: FactorName | None) -> Gold:
    if not isinstance(given, dict):
        raise ValueError('give an object with the right answer, such as {"verdict": "true"}')
    fields: dict[str, Any] = dict(given)
    for part in _listed(fields.pop("expect", [])):
        if not isinstance(part, dict):
            raise ValueError("`expect` must be a list of objects")
        fields |= part
    if fields.get("label") in (0, 1):
        if factor is None:
            raise ValueError("a `label` of 0 or 1 needs --factor NAME")
        fields["factors"] = {factor: fields.pop("label")}
    gold = Gold.model_validate(fields)
    for verdict in gold.verdicts:
        if verdict not in _VERDICTS_OF_COMMAND[command]:
            raise ValueError(f"`{command}` never gives the verdict `{verdict}`")
    if not gold.has_answer and not (gold.group and gold.form):
        raise ValueError("give `verdict`, `label`, `factors` or `scopes`, or a `group` and a `form`")
    return gold
