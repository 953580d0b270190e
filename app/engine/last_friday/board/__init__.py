"""A camp's file, its geometry, and where things may be put."""
