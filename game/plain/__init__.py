"""Plain mode: lines in and out, for screen readers and pipes."""
