"""From treebanks and users' corrections to a trained pipeline."""
