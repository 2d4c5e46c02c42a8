"""Über RPG: Steampunk. Pools of d6, one roll to hit and hurt, and no hit points."""
