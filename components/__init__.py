"""The Dash application: pages, panels and routes. They present what `core` computes."""
