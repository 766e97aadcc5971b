"""Precision, recall, F and their intervals."""
