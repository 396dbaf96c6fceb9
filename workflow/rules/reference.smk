# The references for reads. Each is downloaded and prepared once for a user, and copied into the run.

from twoway.settings.reference import NAMING_SETTINGS

# A rule for each, so that changing one reference redoes nothing that depends on another.
for NAME in ("alignment", "sequences", "taxonomy", "lookup_titanium", "lookup_flx", "mock"):
    if is_url(getattr(SETTINGS.reference, NAME) or ""):

        rule:
            name:
                f"download_reference_{NAME}"
            output:
                OUT.reference.download(f"{{name,{NAME}}}"),
            log:
                "logs/download/reference_{name}.log",
            localrule: SETTINGS.fetch.on_login_node
            conda:
                env("workflow")
            resources:
                downloads=1,
                mem_mb=scaled(500),
                runtime=scaled(60),
            params:
                **step(
                    "download_reference",
                    f"reference.{NAME}",
                    *([] if NAME == "mock" else [f"reference.checksums.{NAME}"]),
                    untracked=RETRIES,
                    digest=False,
                ),
            shell:
                STEP


rule prepare_naming:
    input:
        local_naming_references,
    output:
        directory(OUT.reference.naming),
    log:
        "logs/reference/naming.log",
    localrule: SETTINGS.fetch.on_login_node
    conda:
        env("workflow")
    resources:
        downloads=1,
        mem_mb=scaled(1000, 40),
        runtime=scaled(60),
    params:
        **step("prepare_naming", *NAMING_SETTINGS, untracked=RETRIES),
        files=stamp("reference.sequences", "reference.taxonomy", "reference.species"),
    shell:
        STEP


rule prepare_alignment:
    input:
        lambda wildcards: reference("alignment"),
    output:
        OUT.reference.alignment,
    log:
        "logs/reference/alignment.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(500),
        disk_mb=scaled(100, 30),
        runtime=scaled(10, 0.1),
    params:
        **step("prepare_alignment", "reference.alignment", digest=False),
    shell:
        STEP


for NAME in ("lookup_titanium", "lookup_flx"):

    rule:
        name:
            f"prepare_{NAME}"
        input:
            lambda wildcards: reference(wildcards.name),
        output:
            OUT.reference.lookup(f"{{name,{NAME}}}"),
        log:
            "logs/reference/{name}.log",
        localrule: True
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(300),
            runtime=scaled(5),
        params:
            **step("prepare_lookup", f"reference.{NAME}", digest=False),
        shell:
            STEP


rule train_classifier:
    input:
        lambda wildcards: [reference("sequences"), reference("taxonomy")],
    output:
        directory(OUT.reference.classifier),
    log:
        "logs/reference/classifier.log",
    conda:
        env("mothur")
    resources:
        mem_mb=scaled(2000, 15),
        runtime=scaled(15, 0.2),
    params:
        **step("train_classifier", "reference.sequences", "reference.taxonomy", digest=False),
    shell:
        STEP
