"""What a study asks, and how its sessions add up to an answer."""
