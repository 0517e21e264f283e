"""What makes the shipped pipelines."""
