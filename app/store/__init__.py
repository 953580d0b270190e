"""The database, and change notices between processes."""
