"""The processes that serve, and their tuning."""
