"""Local inference on ONNX Runtime and spaCy, and the download of their models."""

from factaudit.models.inference import Models, ModelStatus, StanceScores, load_models

__all__ = ["ModelStatus", "Models", "StanceScores", "load_models"]
