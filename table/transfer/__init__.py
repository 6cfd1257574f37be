"""Whole campaigns in and out as files, the log as a spreadsheet, and the pages for both. See docs/formats.md."""
