"""A classroom game: its phases and rules, its leaderboard, and the database that stores it."""
