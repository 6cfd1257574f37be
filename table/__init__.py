"""What happens in play: rolls, requests, fights, and the live screens."""
