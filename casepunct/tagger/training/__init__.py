"""Trains a tagger with torch and exports it as int8 ONNX. Needs the `train` extra."""
