"""The species that a FASTA header names."""

import re

from twoway.taxonomy.lineages import parse_lineage

#: Vaginal organisms whose records name no species. The AY records are those of Fredricks et al.
#: 2005 (NEJM 353:1899), and start at V3. GQ046543 holds all of AY724739, and V1 and V2 too.
ACCESSIONS = {
    "AY724739": "BVAB1",
    "AY724740": "BVAB2",
    "AY724741": "BVAB3",
    "AY724742": "Sneathia_amnii",
    "AY738656": "Eggerthella_type_1",
    "GQ046543": "BVAB1",
}

_NAME = re.compile(r"(?:^|[\s;|:=_])([A-Z][a-z]{2,})[ _]([a-z]+(?:-[a-z]{3,})?)(?![A-Za-z0-9])")
_NO_GENUS = re.compile("Un(cultured|identified|classified)|Marine|Human")
_NO_EPITHET = re.compile(
    ".|spp?|cf|aff|bacterium|archaeon|genomosp|type|strain|clone|group|cluster|sensu|incertae|gut"
    "|oral|.*(symbiont|proteobacterium)|phytoplasma|un(classified|cultured)|metagenome|ribosomal"
)
_ROOT = re.compile(r"\b(?:[dk]__)?(?:Bacteria|Archaea|Eukaryota);")
_PROVISIONAL = re.compile(r"(?:\S+\s+)?((?:[A-Z][a-z]+ )?(?:BVAB|TM7-H|type )\d+)")


def species_in(header: str) -> str:
    """The species as Genus_epithet, a provisional name such as BVAB1, or "" if none is named.

    The name may follow an accession, as at NCBI, or end a lineage, as in SILVA, GTDB and DADA2.
    """
    if known := ACCESSIONS.get(re.split(r"[.\s]", header, maxsplit=1)[0]):
        return known
    text = re.sub(r"""[\[\]'"]|Candidatus[ _]|(?<=[a-z])_[A-Z]{1,2}\b""", "", header)
    if root := _ROOT.search(text):
        *_, genus, species = parse_lineage(text[root.start() :])
        # SILVA ends some lineages in the name of the host, or of what the submitter took it for.
        agrees = species.partition("_")[0] in re.findall("[A-Za-z]+", genus)
        return _binomial(text[: root.start()]) or (_binomial(species) if agrees else "")
    if provisional := _PROVISIONAL.fullmatch(text.strip()):
        return provisional[1].replace(" ", "_")
    return _binomial(text)


def _binomial(text: str) -> str:
    name = _NAME.search(text)
    if not name or _NO_GENUS.fullmatch(name[1]) or _NO_EPITHET.fullmatch(name[2]):
        return ""
    return f"{name[1]}_{name[2]}"
