"""The load benchmark: `make bench`. It is bounded, on loopback, and needs Linux for its /proc readings."""
