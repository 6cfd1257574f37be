"""The stage: a picture, a text or a title on the display and the phones."""
