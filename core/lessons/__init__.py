"""The computations of the lessons, one module for each, and the derived fields that they share."""
