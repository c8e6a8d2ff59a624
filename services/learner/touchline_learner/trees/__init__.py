"""The one tree builder, which every technique of both papers shares."""

from touchline_learner.trees.builder import Measure, Style, grow
from touchline_learner.trees.tree import Tree

__all__ = ["Measure", "Style", "Tree", "grow"]
