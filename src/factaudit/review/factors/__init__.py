"""How a text is written: six factors from 0 to 10, by local models or by a language model's agents."""

from factaudit.review.factors.agents import Agents, Search
from factaudit.review.factors.combine import combined_veracity, overall_assessment
from factaudit.review.factors.local import score_locally
from factaudit.review.factors.strategies import PLANS

__all__ = ["PLANS", "Agents", "Search", "combined_veracity", "overall_assessment", "score_locally"]
