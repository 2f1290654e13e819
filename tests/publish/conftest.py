from teaching import teach  # noqa: F401
