"""What creatures notice, and what they do about it."""
