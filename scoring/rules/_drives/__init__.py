"""Whist drives: several tables, a fixed number of deals, and a total for each card."""
