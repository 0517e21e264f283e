"""The paper, the peers, the ablation and the docs' tables."""
