"""What a character has in every system: creation, the sheet, the party and portraits."""
