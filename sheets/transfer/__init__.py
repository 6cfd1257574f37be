"""Characters in and out as files, and the file reading that whole campaigns share. See docs/formats.md."""
