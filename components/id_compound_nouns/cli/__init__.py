"""The `id-compound-nouns` command."""
