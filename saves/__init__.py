"""Run files: writing, resuming and verifying."""
