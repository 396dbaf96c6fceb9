# The paper's simulations and its scorecard.

from twoway.errors import TwowayError
from twoway.settings.paper import is_reproduction

IS_SCORED = SETTINGS.paper.scorecard != "none"

if IS_SCORED and not HAS_COUNTS:
    raise TwowayError("a scorecard needs counts: give a table, or set paper.scorecard to none")


rule simulations:
    output:
        OUT.figures.simulations.errors,
        expand(
            OUT.figures.simulations.relative("figure{number}.{kind}"),
            number=range(1, 7),
            kind=["png", "pdf", "tsv"],
        ),
    log:
        "logs/simulations.log",
    localrule: True
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        **step("simulations", "seed"),
    shell:
        STEP


rule scorecard:
    input:
        rules.simulations.output,
        OUT.distances.summary,
        OUT.ordination.coordinates,
        OUT.model("pcoa").table1,
        OUT.model("pcoa").table2,
        [OUT.fetch.runs] * is_reproduction(SETTINGS),
    output:
        OUT.scorecard.claims,
        OUT.scorecard.summary,
    log:
        "logs/scorecard.log",
    localrule: True
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        **step("scorecard", "paper.scorecard", "input.accessions"),
    shell:
        STEP


PAPER = list(rules.simulations.output) * SETTINGS.paper.simulations
PAPER += list(rules.scorecard.output) * IS_SCORED
