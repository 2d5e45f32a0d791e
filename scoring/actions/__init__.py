"""Every write, as plain functions in transactions."""
