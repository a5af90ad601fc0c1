"""Local inference on ONNX Runtime and spaCy, and the download of their models."""

from factaudit.models.inference import Models, ModelStatus, load_models
from factaudit.models.stance import StanceScores
from factaudit.models.tagging import whole_name

__all__ = ["ModelStatus", "Models", "StanceScores", "load_models", "whole_name"]
