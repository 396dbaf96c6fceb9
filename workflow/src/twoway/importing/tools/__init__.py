"""A small reader for each format that a tool defines. None of them infers anything."""
