# Rules that misbehave on purpose, under the workflow's real settings, shell and supervision.
import sys

from twoway.bundle import WORKFLOW_ROOT


include: WORKFLOW_ROOT / "workflow/rules/common.smk"


workdir: SETTINGS.output


include: WORKFLOW_ROOT / "workflow/rules/launch.smk"


rule refuse:
    output:
        "refused",
    log:
        "logs/refuse.log",
    resources:
        mem_mb=scaled(300),
        runtime=scaled(5),
    shell:
        "echo {resources.mem_mb} >> refuse.tries; twoway run &> {log}"


rule hungry:
    output:
        "fed",
    log:
        "logs/hungry.log",
    threads: 2
    resources:
        mem_mb=scaled(300),
        runtime=scaled(5),
    shell:
        "echo {resources.mem_mb} >> hungry.tries; [ {resources.mem_mb} -gt 300 ] || kill -9 $$; touch fed"


rule stuck:
    """The first time, writes half its output and then waits for a server that never answers."""
    output:
        "unstuck",
    log:
        "logs/stuck.log",
    shell:
        """
        if [ -e tried ]; then echo whole > unstuck; exit; fi
        echo half > unstuck
        mkdir .partial-stuck
        touch tried
        twoway step download_input name=table --settings "$SILENT_SERVER" &> {log}
        """


rule count_threads:
    output:
        "threads.txt",
    params:
        python=sys.executable,
        script="import numba, threadpoolctl as t;"
        "print(numba.config.NUMBA_NUM_THREADS, *(p['num_threads'] for p in t.threadpool_info()))",
    shell:
        "{params.python:q} -c {params.script:q} > {output}"


rule in_conda:
    output:
        "found.txt",
    conda:
        "stand_in.yaml"
    shell:
        "command -v pigz > {output}; twoway --help >> {output}"
