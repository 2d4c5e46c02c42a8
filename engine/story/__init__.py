"""What a scenario is about: its leads, clocks and people, and the words for them."""
