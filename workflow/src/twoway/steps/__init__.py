"""The steps of a run, one a module.

Each is `step(run, settings, **wildcards)`. A rule calls it as `twoway step NAME`, with only the
settings that the rule names, and `twoway.analyse` calls it on a run in memory.
"""
