"""Shares work out among batches, threads, processes and clusters."""
