"""What a user does to a league, each act in one transaction."""
