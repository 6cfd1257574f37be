"""The data folder: backups, restoring and upgrades."""
