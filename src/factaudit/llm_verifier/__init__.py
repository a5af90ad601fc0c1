"""A language model as the reader of every sentence, with code to check each thing that it says."""

from factaudit.llm_verifier.asking import ModelVerifier, Outcome

__all__ = ["ModelVerifier", "Outcome"]
