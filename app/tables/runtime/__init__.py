"""What runs: the loaded rooms, their sync with other processes, the scheduler and the bots' processes."""
