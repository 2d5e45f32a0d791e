"""A made-up club, for trying Whist and for measuring it."""
