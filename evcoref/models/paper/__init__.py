"""The two papers' system: Choubey & Huang 2018, and Kong & Zhou 2011 for pronouns."""
