"""Lemmas and Penn, CLAWS and chunk tags, from a sliding window or from restored sentences."""
