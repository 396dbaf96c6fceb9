"""Cleaning raw reads sample by sample: to denoised sequences, or with mothur to aligned ones."""
