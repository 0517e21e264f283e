"""Read documents as a stream, and run a pipeline over them."""
