"""The learner: turns events into examples, and examples into models."""
