"""One package for each section of the app, with its state, actions and views."""
