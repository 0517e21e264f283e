"""The tables of the docs, by subject. Each function makes one from the metrics."""
