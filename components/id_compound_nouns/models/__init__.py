"""Thinc models for the pipe."""
