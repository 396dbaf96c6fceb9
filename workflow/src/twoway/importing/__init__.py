"""Reading the files that users bring. Only a run's entry points may import this."""
