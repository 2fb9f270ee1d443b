"""Flask blueprints: the routes and request hooks outside the Dash callback."""
