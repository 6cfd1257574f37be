"""What happens between adventures: projects, factions and the months."""
