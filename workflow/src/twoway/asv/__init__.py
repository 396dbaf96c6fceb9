"""From Illumina reads to amplicon sequence variants (ASVs): the numerical core."""
