"""Flesh & Grit."""
