"""What a table, a match and a viewer are."""
