"""From the cleaned sequences of all samples to the table of ASVs or OTUs."""
