"""The addresses that the server answers: the JSON API, pages and sockets."""
