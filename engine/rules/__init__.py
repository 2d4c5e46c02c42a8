"""What a rule system must supply, the rules that all systems share, and the systems."""
