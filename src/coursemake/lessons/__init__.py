"""From a document and its overlay to a checked lesson and its questions."""
