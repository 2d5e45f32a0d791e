"""Keeping the whole database: backups, restoring and upgrades."""
