"""The TinyDB packs, and the code that loads and checks them."""
