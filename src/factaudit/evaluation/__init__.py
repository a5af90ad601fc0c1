"""Configurations compared on labelled cases."""

from factaudit.evaluation.configurations import read_configurations
from factaudit.evaluation.labels import read_labelled
from factaudit.evaluation.measures import Evaluation
from factaudit.evaluation.summary import side_by_side
from factaudit.evaluation.trials import evaluate

__all__ = ["Evaluation", "evaluate", "read_configurations", "read_labelled", "side_by_side"]
