"""Turning a viewer's table view into HTML or JSON."""
