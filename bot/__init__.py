"""Sawbones on Discord."""
