"""The Wells page: upload and correct a field, and apply a tree to its wells."""
