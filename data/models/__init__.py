"""The values that describe wells: fields, logs, facies, units and mnemonics."""
