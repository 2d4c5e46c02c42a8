"""Looking things up. An entry is described from its effects, so the two cannot drift apart."""
