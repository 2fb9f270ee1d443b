"""One module for each lesson, with its actions and views. Each defines a `LESSON`."""
