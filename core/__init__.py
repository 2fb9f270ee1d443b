"""What the product computes. Nothing here knows of Dash, URLs or HTTP."""
