"""Running each case under each configuration, one at a time, so that no run slows another."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from factaudit.engine.running import Engine
from factaudit.errors import FactauditError, InputError, ServiceError
from factaudit.evaluation.labels import LabelledCase
from factaudit.evaluation.measures import Evaluation, Trial, measure, trial_of
from factaudit.settings import Settings


def evaluate(
    cases: Sequence[LabelledCase], configurations: Mapping[str, Settings], repeats: int, tell: Callable[[str], None]
) -> Evaluation:
    results = []
    for name, settings in configurations.items():
        _load_models(cases, settings)
        trials: list[list[Trial]] = []
        with Engine(settings) as engine:
            for number, labelled in enumerate(cases, 1):
                tell(f"{name}: case {number} of {len(cases)}")
                trials.append([_try(labelled, engine) for _ in range(repeats)])
        results.append(measure(name, [labelled.gold for labelled in cases], trials))
    return Evaluation(cases=len(cases), repeats=repeats, configurations=results)


def _try(labelled: LabelledCase, engine: Engine) -> Trial:
    engine.models.forget()
    try:
        return trial_of(engine.run(labelled.case), labelled.gold)
    except (InputError, ServiceError) as error:
        right = False if labelled.gold.has_answer else None
        return Trial(id=labelled.case.id or "", right=right, error=engine.settings.redact(str(error)))


def _load_models(cases: Sequence[LabelledCase], settings: Settings) -> None:
    """Run one case of each kind untimed and unpaid. Loading would otherwise count against the first configuration."""
    kinds = {(labelled.case.command, labelled.case.language): labelled.case for labelled in reversed(cases)}
    with Engine(settings.replace(llm="none", sources=["none"], offline=True)) as engine:
        for case in kinds.values():
            with suppress(FactauditError):  # the timed run meets it again, and reports it
                engine.run(case)
