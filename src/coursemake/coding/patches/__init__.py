"""Patches as models write them, read into edits and applied in memory."""
