"""The systems under test. Each is a fresh process with a durable data directory and default settings."""
