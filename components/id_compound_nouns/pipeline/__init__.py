"""The spaCy component and its scorer."""
