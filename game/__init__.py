"""What people use: the command line, the screen and plain mode."""
