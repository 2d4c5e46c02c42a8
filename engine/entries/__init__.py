"""The kinds of content, as frozen and typed objects."""
