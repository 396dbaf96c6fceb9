"""How the reads became features, as a paragraph for the methods of a paper."""

from collections.abc import Iterator, Mapping
from typing import Any

from twoway.settings import Settings
from twoway.wording import counted

Plan = Mapping[str, Any]


def methods(plan: Plan, settings: Settings) -> str:
    clean, is_asv = settings.clean, plan["route"] == "asv"
    sentences = list(_denoising(plan) if is_asv else _sop(plan))
    removed = f", and these lineages were removed: {', '.join(clean.unwanted)}"
    sentences.append(
        "Sequences were classified by the naive Bayesian classifier (Wang et al. 2007) at "
        f"{clean.confidence}% confidence{removed if clean.unwanted else ''}."
    )
    if not is_asv:
        is_opti = plan["method"] == "opti"
        how = "OptiClust (Westcott and Schloss 2017)" if is_opti else "average neighbour"
        sentences.append(f"OTUs were formed by {how} at a distance of {settings.otus.cutoff:g}.")
    return " ".join(sentences)


def _denoising(plan: Plan) -> Iterator[str]:
    yield from _primers(plan)
    if plan["merge"]:
        yield "Pairs were merged, with posterior qualities (Edgar and Flyvbjerg 2015)."
    else:
        length = f"cut to {plan['cut_to']} bases" if plan["cut_to"] else "kept whole"
        yield f"Single reads from the {plan['direction']} primer were {length}."
    yield (
        f"Sequences of {_lengths(plan)} that were read twice with expected errors of at most "
        f"{plan['max_errors']:g} were denoised within each sample by UNOISE3 (Edgar 2016), with "
        "its limit on errors set by the quality of the differing bases, and every read was "
        "counted to the nearest within 3%."
    )
    yield (
        f"Bimeras were removed, as were variants with under {plan['min_reads']} reads in the "
        "study, or half as many if no other was within 3%."
    )


def _sop(plan: Plan) -> Iterator[str]:
    is_illumina = plan["route"] == "illumina"
    sop = (
        "MiSeq procedure (Kozich et al. 2013)"
        if is_illumina
        else "454 procedure (Schloss et al. 2011)"
    )
    yield f"Reads were cleaned with mothur (Schloss et al. 2009), following its {sop}."
    window = (
        f"cut where the mean quality of {plan['quality_window']} bases fell below "
        f"{plan['quality_average']}."
    )
    if plan["route"] == "flowgrams":
        yield (
            f"Flowgrams with fewer than {plan['min_flows']} flows were dropped; the others were "
            f"cut to at most {plan['max_flows']} and denoised by shhh.flows, with at most "
            f"{plan['denoise_iterations']} iterations."
        )
    elif plan["first_only"]:
        yield f"The first read of each pair was used, and {window}"
    elif is_illumina:
        yield f"Pairs were merged; reads without mates were {window}"
    else:
        yield f"Reads were {window}"
    if plan["primer_share"]:
        yield from _primers(plan)
    ambiguous = f"at most {plan['max_ambiguous']}" if plan["max_ambiguous"] else "no"
    yield (
        f"Sequences of {_lengths(plan)}, with {ambiguous} N and no homopolymer longer than "
        f"{plan['max_homopolymer']}, were aligned, kept if they spanned columns "
        f"{plan['window'][0]} to {plan['window'][1]} of the reference, and pre-clustered at "
        f"{counted(plan['precluster_diffs'], 'difference')}."
    )
    program = {"vsearch": "VSEARCH (Rognes et al. 2016)", "uchime": "UCHIME (Edgar et al. 2011)"}
    yield f"Chimeras were removed from each sample with {program[plan['chimeras']]}."


def _primers(plan: Plan) -> Iterator[str]:
    if primers := ", ".join(primer for mix in plan["primers"] for primer in mix):
        allowed = counted(plan["primer_diffs"], "difference")
        yield f"Primers ({primers}) were removed where present, allowing {allowed}."


def _lengths(plan: Plan) -> str:
    most = plan["max_length"]
    return (
        f"{plan['min_length']} to {most} bases" if most else f"{plan['min_length']} bases or more"
    )
