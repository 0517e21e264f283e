"""The network. Nothing here knows of spaCy."""
