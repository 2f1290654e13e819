"""Plans, maps and the site, made from checked lessons."""
