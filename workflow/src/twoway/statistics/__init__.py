"""The shares of the community types set against the metadata."""
