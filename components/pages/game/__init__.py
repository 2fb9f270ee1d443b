"""The rounds, which a bare `/` starts."""
