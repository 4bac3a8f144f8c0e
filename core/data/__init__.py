"""Reading, naming and storing data."""
