"""The evaluator: counts outcomes by the advice that was in force, and says whether it helps."""
