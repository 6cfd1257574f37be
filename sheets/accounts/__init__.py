"""Optional accounts. An account is a guest with a name and a password, so it holds seats in the same way."""
