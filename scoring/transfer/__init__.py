"""Taking a club’s history out as files, and bringing files in."""
