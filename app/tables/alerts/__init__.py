"""Reaching people whose page is closed: where alerts may go, what they say, and sending them."""
