"""Well data: the models, and how they are read, generated, stored and written."""
