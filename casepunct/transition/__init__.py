"""Ballesteros & Wanner's SHIFT/GENERATE system, and its look-ahead and stack-LSTM models."""
