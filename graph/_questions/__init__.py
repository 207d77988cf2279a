"""The questions that a workspace and a remote endpoint both answer."""

from briefgraph.graph._questions.questions import Questions
from briefgraph.graph._questions.result import Query, Result
from briefgraph.graph._questions.session import Select, Solution

__all__ = ["Query", "Questions", "Result", "Select", "Solution"]
