"""What is written down: campaigns, seats, characters and the journal."""
