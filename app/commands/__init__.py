"""One module for each job of the `friday` command."""
