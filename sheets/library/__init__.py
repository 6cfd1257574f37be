"""The campaign's library: its page, copying to and from sheets, and lists from spreadsheets."""
