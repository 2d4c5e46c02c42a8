"""A run told as a story, with its threads and people; and the director's view of it."""
