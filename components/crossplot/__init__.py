"""The cutoff editor and the panels around it, shared by Play, the lessons and a class."""
