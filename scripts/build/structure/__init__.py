"""Build the tables behind `analyse`, the scope "set" and the ranking of terms."""
