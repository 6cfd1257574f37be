"""What lies between a connection and a view."""
