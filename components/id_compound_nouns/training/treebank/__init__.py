"""From treebanks to compound spans, by rule."""
