"""Users' files as a stream of documents."""
