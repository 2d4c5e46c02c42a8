"""Xaos, the rule system of Mechanika: Empires of Blood & Steam."""
