"""The processes in which the workflow's jobs run."""
