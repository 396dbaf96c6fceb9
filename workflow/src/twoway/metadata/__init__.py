"""What the metadata says of the samples: the study's design, its controls and its variables."""
