"""Running a whist drive: what is stored of one, and every write to it."""
