"""Event pronouns by a tree kernel (Kong & Zhou 2011)."""
