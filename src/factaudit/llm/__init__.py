"""All calls to language models go through here. pydantic-ai is imported only when a request is about to be sent."""

from factaudit.llm.door import LanguageModel, in_parallel, open_llm
from factaudit.llm.prompting import Trusted
from factaudit.llm.replies import Confidence, at_most, label

__all__ = ["Confidence", "LanguageModel", "Trusted", "at_most", "in_parallel", "label", "open_llm"]
