"""Bundled files, the cache, verified downloads and model folders."""
