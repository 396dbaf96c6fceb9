"""The report that shows a run's results in one HTML file."""
