"""Searching for plans. The proofs are in docs/b2-optimise.md."""
