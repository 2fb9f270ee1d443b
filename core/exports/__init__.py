"""What a user takes away from a tree: one writer module for each format, and their registry."""
