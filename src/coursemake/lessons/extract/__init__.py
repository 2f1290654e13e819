"""Extraction with no model: what the author marked or plainly stated, in her own words."""
