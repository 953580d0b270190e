"""What a request passes through: who sent it, its checks, and its refusal."""
