"""Statistics: each finished match is added, in order, to a ledger that the pages read."""
