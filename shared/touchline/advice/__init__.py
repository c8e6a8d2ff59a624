"""Kinds of advice, each compiled into a bundle of CLang definitions."""
