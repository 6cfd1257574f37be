"""How Gloaming is configured, served and backed up."""
