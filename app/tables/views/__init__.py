"""What one viewer may be shown of a table, now or in a replay."""
