"""Built-in fields: the synthetic teaching field and the FORCE 2020 wells."""
