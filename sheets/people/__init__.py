"""Who is asking: access, seats, limits and addresses."""
