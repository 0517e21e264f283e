"""From text to the sentences of written words that the network reads."""
