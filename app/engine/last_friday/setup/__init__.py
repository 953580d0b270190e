"""The choices before a chapter is played."""
