"""The coach: from the state of a person to one worthwhile action."""
