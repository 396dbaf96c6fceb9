# Watching over the run, and recording what it was made from.

from importlib.metadata import version

from twoway.launch.hooks import Supervisor
from twoway.launch.programs import needed
from twoway.settings.parsing import locations

SUPERVISOR = Supervisor(workflow, SETTINGS)
INPUTS = [name for name in locations() if name.startswith("input.") and name != "input.reads"]


onstart:
    SUPERVISOR.start()


onerror:
    SUPERVISOR.explain()


rule provenance:
    input:
        [source(name) for name in INPUTS],
        # The sheet holds the reads' checksums. Only cleaning shows which references it needs.
        [OUT.reads.sheet, OUT.otus.counts] if SETTINGS.has_reads else [],
    output:
        OUT.provenance.record,
        OUT.provenance.config,
    log:
        "logs/provenance.log",
    localrule: True
    conda:
        env("mothur" if needed(SETTINGS) or SETTINGS.has_reads else "workflow")
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5, 0.01),
    params:
        **step("provenance", *SETTINGS.model_dump()),
        version=version("twoway"),
        files=stamp(*INPUTS),
    shell:
        STEP
