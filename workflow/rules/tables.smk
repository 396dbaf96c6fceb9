# Reading what the user brings: a table, a distance matrix or local reads, and the metadata.

from twoway.importing.metadata import shared_names, stated_roles
from twoway.settings.reference import NAMING_SETTINGS

# An edit to the metadata must not redo the analysis, unless it changes what is imported. So the
# imports track the controls and the names that the table shares with it, and not the file.
FETCHED_METADATA = [source("input.metadata")] if is_url(SETTINGS.input.metadata or "") else []
controls = lambda wildcards: [] if FETCHED_METADATA else stated_roles(SETTINGS.input)
shared = lambda wildcards: [] if FETCHED_METADATA else shared_names(SETTINGS.input)


if ROUTE == "table":

    rule import_table:
        input:
            source("input.table"),
            source("input.taxonomy"),
            FETCHED_METADATA,
        output:
            OUT.otus.counts,
            OUT.otus.counts_text,
            OUT.otus.counts_json,
            OUT.otus.shared,
            OUT.otus.taxonomy,
            OUT.otus.samples,
            OUT.metadata.found,
        log:
            "logs/import_table.log",
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(1500, 40),
            runtime=scaled(10, 0.2),
        params:
            **step(
                "import_table", "input", *NAMING_SETTINGS, untracked=["input.metadata", *RETRIES]
            ),
            controls=controls,
            shared=shared,
            files=stamp("input.table", "input.taxonomy", "reference.species"),
        shell:
            STEP


if ROUTE == "distances":

    rule import_distances:
        input:
            source("input.distances"),
        output:
            OUT.distances.matrix,
            OUT.metadata.found,
        log:
            "logs/import_distances.log",
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(1500, 8),
            runtime=scaled(10, 0.05),
        params:
            **step("import_distances", "input.distances"),
            files=stamp("input.distances"),
        shell:
            STEP


rule metadata:
    input:
        OUT.fetch.metadata if ROUTE == "archive" else OUT.metadata.found,
        source("input.metadata"),
    output:
        OUT.metadata.table,
        OUT.metadata.summary,
    log:
        "logs/metadata.log",
    # A mistyped column then stops the run before the long jobs.
    priority: 10
    localrule: True
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(500, 30),
        runtime=scaled(5),
    params:
        **step("metadata", "input.metadata", "input.objects", "design", untracked=["statistics"]),
        files=stamp("input.metadata"),
    shell:
        STEP
