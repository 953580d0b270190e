"""Players, seats, commands, clocks and chat, and who is sent what."""
