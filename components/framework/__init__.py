"""The single Dash callback, and the actions, fragments and query parameters that it runs on."""
