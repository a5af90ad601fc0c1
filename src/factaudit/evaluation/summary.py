"""An evaluation as rows of text, with a column for each configuration."""

from factaudit.evaluation.measures import Evaluation

_ROWS = {
    "accuracy": ("Accuracy", "{:.1%}"),
    "question_gap_mean": ("Question gap, mean", "{:.1f}"),
    "question_gap_p95": ("Question gap, p95", "{:.1f}"),
    "negation_gap_mean": ("Negation gap, mean", "{:.1f}"),
    "scopes_lost": ("Scopes lost", "{:.1%}"),
    "verdict_flips": ("Verdict flips", "{:.1%}"),
    "truth_spread": ("Truth spread", "{:.1f}"),
    "veracity_spread": ("Veracity spread", "{:.2f}"),
    "seconds_p50": ("Latency, p50", "{:.2f} s"),
    "seconds_p95": ("Latency, p95", "{:.2f} s"),
    "dollars_per_run": ("Cost of a run", "${:.4f}"),
    "dollars": ("Cost in all", "${:.4f}"),
    "errors": ("Errors", "{}"),
    "runs_with_warnings": ("Runs with warnings", "{}"),
}


def side_by_side(evaluation: Evaluation) -> list[list[str]]:
    """The header, then a row for each measure. A dash stands for one that the cases do not allow."""
    results = evaluation.configurations
    accuracy, *others = (
        [title, *(_cell(getattr(result, field), form) for result in results)] for field, (title, form) in _ROWS.items()
    )
    factors = dict.fromkeys(name for result in results for name in result.auc)
    aucs = [[f"AUC, {name}", *(_cell(result.auc.get(name), "{:.3f}") for result in results)] for name in factors]
    drafts = [
        [name.replace("_", " ").capitalize(), *(_cell(result.drafts.get(name), "{:.1%}") for result in results)]
        for name in dict.fromkeys(name for result in results for name in result.drafts)
    ]
    header = [f"Cases: {evaluation.cases} × {evaluation.repeats}", *(result.name for result in results)]
    return [header, accuracy, *aucs, *drafts, *others]


def _cell(value: float | None, form: str) -> str:
    return "-" if value is None else form.format(value)
