"""Firefox and WebKit. Everything else that needs a browser is in tests/browser, which uses Chromium."""
