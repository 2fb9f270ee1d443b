"""The rounds of the game, on any field: their rules, layouts, results and hints."""
