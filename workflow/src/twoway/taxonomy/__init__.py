"""Lineages, ranks and the names of features."""
