"""What a model drafts for a topic, a passage at a time."""
