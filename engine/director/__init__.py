"""What happens next, and when. The director never alters a roll."""
