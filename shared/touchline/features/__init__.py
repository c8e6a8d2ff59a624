"""What a pass looks like. A feature is a number and its CLang condition, so we learn only what players can test."""

from touchline.features.catalogue import CLEARANCES, FEATURES, LANE, PAPER, describe, features, measure
from touchline.features.feature import Feature
from touchline.features.passes import Passes

__all__ = ["CLEARANCES", "FEATURES", "LANE", "PAPER", "Feature", "Passes", "describe", "features", "measure"]
