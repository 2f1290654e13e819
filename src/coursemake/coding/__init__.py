"""Code tasks and coding exercises: patches, permissions and the completion gate."""
