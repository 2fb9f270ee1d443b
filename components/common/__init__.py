"""Controls, formatting, page layout and figures that every page uses."""
