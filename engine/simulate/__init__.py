"""Many fights, their statistics, and fitting an encounter to a difficulty."""
