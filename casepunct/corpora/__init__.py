"""Corpus readers and benchmarks."""
