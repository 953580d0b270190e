"""Games on two real servers while their processes are killed and frozen. See docs/promises.md."""
