"""twoway's own files, written and read strictly."""
