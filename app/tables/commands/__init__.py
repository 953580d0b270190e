"""What people do: make a table, join, sit, host, play and talk."""
