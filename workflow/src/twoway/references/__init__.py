"""Reference sequences: fetching and preparing them, and naming sequences by them."""
