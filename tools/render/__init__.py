"""Renders a derivation: as a proof, in plain English, in bloggers' notation, and as data."""
