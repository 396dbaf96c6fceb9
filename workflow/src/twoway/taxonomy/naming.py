"""A short, unique, readable name for each feature."""

import hashlib
import re
from collections import Counter
from typing import Literal

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.names import distinct
from twoway.taxonomy import lineages
from twoway.taxonomy.hosts import HOST

_SEQUENCE = re.compile(r"[ACGTUN]{20,}", re.I)
_HASH = re.compile(r"X?[0-9a-f]{32,}", re.I)
NUMBERED = re.compile(r"(z?otu|[ae]?sv|denovo|seq|feature)[ _.-]?\d+", re.I)
_REST = re.compile(
    r"(others?|rare|rest)([ _](taxa|genera|species|\(.*))?$"
    r"|un(assigned|classified|cultured|identified)|(un?known|NA|chloroplast|mitochondria|root)$"
    r"|.*[_. ](unclassified|otu\d+)$|.*sensu[_. ]?stricto",
    re.I,
)
_LATIN_FORM = re.compile(
    r"(?![A-Z][a-z]*([^c]uria|emia|rrh?o?ea|algia|penia|itis|osis)\b)"  # names of ailments
    r"\W?[A-Z][a-z]{3,}"
    r"(a|ae|[au]s|is|ipes|[gl][ae]nes|obi|um|[fg]er|actor|io|[aeiy]x|[ae]ns|ii|mon"
    r"|toc|oster|ptor|phon|enon|eres|stetes|istes|antes|genetes|cocci|thece|ductor)(?![a-z])"
)
_TAXONOMIC_WORD = re.compile(
    r"(?<![a-z])(clade|cluster|(sub)?group|lineage|candidat\w+|uncultured|unclassified|incertae|genus"
    r"|spp?|strain|z?otu|[ae]sv|[dkpcofgs](?=_(?-i:[A-Z])))(?![a-z])"
    r"|(?-i:^[A-Z][a-z]{3,}[_ .][a-z]{3,}(ae|ii|ens|ensis|[aiu]lis|[aiu]tus|icus|osus)$)|sp\d{6}"
    r"|bacteri|archae|symbiont|metagenome|phage|virus",
    re.I,
)
_ASSAY = re.compile(
    r"(?<![a-z])(q?pcr|copies|cfu|load|ratio|status|positive|log(10|2)?|culture$|^total)(?![a-z])",
    re.I,
)
# Greengenes' candidate divisions, and the placeholder clades that databases number, as UCG-002.
_CLADE = re.compile(
    r"(TM|SR|OD|OP|WS|WPS|WWE|GN|AD|BRC|NC|NKB|ZB|RF|YS|SMB|SAR|S24|CAG|UCG|UBA|RB)-?\d|[A-Z]{2}[-.A-Z\d]*\d{3}[-.A-Z\d]*$"
    r"|SPAM$|\[?Thermi"
)
_CODE = re.compile(r"\w|(?=.*\d)(?!.*[-._][A-Za-z][a-z]{3})[A-Za-z\d][-.\w]*")


def is_feature_id(label: str) -> bool:
    """Whether a label is an identifier of the kind that pipelines give to features."""
    return bool(NUMBERED.match(label) or _SEQUENCE.fullmatch(label) or _HASH.fullmatch(label))


def is_feature(label: str) -> bool:
    """Whether a label surely names a feature: an identifier, a microbe, the host, or the rest."""
    is_named = is_feature_id(label) or lineages.is_taxon(label) or lineages.has_accession(label)
    return bool(is_named or _REST.match(label) or HOST.match(label))


def is_assay(label: str) -> bool:
    """Whether a label names a test for a microbe, such as Candida_culture, and not its reads."""
    return bool(_ASSAY.search(label)) and not lineages.is_lineage(label)


def style(label: str) -> Literal["Latin", "code", "other"]:
    """Whether a name is like a taxon's (Sarcina, UCG-002), a code (AF12, IL6), or neither."""
    if is_assay(label):
        return "other"
    if _LATIN_FORM.match(label) or _TAXONOMIC_WORD.search(label) or _CLADE.match(label):
        return "Latin"
    return "code" if _CODE.fullmatch(label) else "other"


def readable_names(counts: Counts, taxonomy: pd.DataFrame) -> pd.Series:
    """The species if known, else the closest taxon, numbered by abundance as in the paper."""
    order = np.argsort(-counts.matrix.sum(axis=0), kind="stable")
    numbers: Counter[str] = Counter()
    names = []
    for feature, *lineage in taxonomy.iloc[order].itertuples(name=None):
        taxon = "_".join(next(filter(None, reversed(lineage)), "").split())
        is_coded = is_feature_id(feature) or lineages.has_accession(feature)
        if lineages.is_lineage(feature):
            name = taxon if any(lineage[-2:]) else f"{taxon}_unclassified"
        elif not taxon or (not is_coded and _is_readable(feature, taxon)):
            name = _shortened(feature)
        elif lineage[-1]:
            name = taxon
        else:
            numbers[taxon] += 1
            name = f"{taxon}{'_' if taxon[-1].isdigit() else ''}{numbers[taxon]}"
        names.append(name.lstrip("_") or feature)
    return pd.Series(distinct(names), counts.features[order], name="name").reindex(counts.features)


def _is_readable(feature: str, taxon: str) -> bool:
    return lineages.is_taxon(feature) or taxon.split("_")[0] in feature


def _shortened(feature: str) -> str:
    if _SEQUENCE.fullmatch(feature):  # the start of the hash by which QIIME 2 knows it
        return f"ASV_{hashlib.md5(feature.encode(), usedforsecurity=False).hexdigest()[:8]}"
    if feature.isdecimal():
        return f"OTU_{feature}"
    if _HASH.fullmatch(feature):
        return f"ASV_{feature.removeprefix('X')[:8]}"
    return re.sub(r'^[dkpcofgs]_(?=[A-Z])|"', "", feature)
