"""The seven ways in which a language model can score the factors. Each is only a choice of prompts and tools."""

from dataclasses import dataclass

from factaudit.settings import Strategy


@dataclass(frozen=True)
class Plan:
    agent: tuple[str, ...]
    """The prompts under `factors/` that instruct an agent, in order. `{factor}` stands for its factor's name."""
    combiner: str
    searches: bool = False
    reconciles: bool = False
    """The combiner may change the agents' scores."""


_RECIPE, _STEPS = "recipes/{factor}", "steps/{factor}"
_BRIEF_WITH_SEARCH = Plan(("methods/rubric",), "combiners/brief", searches=True)

PLANS: dict[Strategy, Plan] = {
    "simple_prompt": Plan(("methods/rubric",), "combiners/brief"),
    "function_calling": _BRIEF_WITH_SEARCH,
    "simple_plus_function": _BRIEF_WITH_SEARCH,
    "basic_cot": Plan((_RECIPE, "methods/three_steps"), "combiners/brief"),
    "cot": Plan((_RECIPE, _STEPS), "combiners/steps", searches=True),
    "fcot": Plan((_RECIPE, "methods/fractal"), "combiners/fractal", searches=True, reconciles=True),
    "complex_prompt": Plan(("methods/expert", _RECIPE), "combiners/expert"),
    "default": Plan((_RECIPE, "methods/shared"), "combiners/brief", searches=True),
}
