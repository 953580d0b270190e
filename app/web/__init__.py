"""Pages, the JSON API, sockets and rendering."""
