"""A pipeline over a stream of documents: batches and processes."""
