"""The rules of the games, in pure Python: no Django, no clock and no I/O."""
