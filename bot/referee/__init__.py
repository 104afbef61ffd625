"""Permissions, one action at a time for each table, the journal, and undo."""
