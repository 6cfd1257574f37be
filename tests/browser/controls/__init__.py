"""The sweep that works every control through its page. docs/architecture.md says how to add a step."""
