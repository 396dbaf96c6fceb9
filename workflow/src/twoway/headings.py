"""What column headings mean. Each pattern matches a whole heading as `plain` gives it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

RANKS = ("kingdom", "phylum", "class", "order", "family", "genus", "species")

SAMPLE = re.compile(r"x?(sample|specimen)s?(id|name|no|number|code|identifier)?s?")
FEATURE = re.compile(
    r"x?(feature|z?otu|[ae]sv|sv(?=.)|observation|sgb|phylotype)s?(id|name|no|number)?s?"
    r"|representativesequence"
)
LINEAGE = re.compile(
    r"(consensus|full)?(taxonomy|lineage|classification)|tax(on|a)(name|id)?|clade(name)?|organism"
)
RANK = re.compile(rf"(tax|taxonomy)?(?P<rank>{'|'.join(RANKS)}|domain|superkingdom)")
NUMBERED_RANK = re.compile(r"(rank|level|tax|ta|taxonomy)\d")
SEQUENCE = re.compile(r"(asv|otu|dna|rep|representative)?seq(uence)?s?")
#: The columns that tell what a feature is.
OF_TAXON = (LINEAGE, RANK, NUMBERED_RANK, SEQUENCE)
#: Names the rows, without saying whether they are samples or features.
ID = re.compile(r"id|name|index|rownames?|x|unnamed0|")

#: May end in a footnote's mark.
TOTAL = re.compile(
    r"(grand|row|col|column|sample)?(total|sum)s?(numberof|number|of|no)?"
    r"(((read|count|seq|sequence|abundance)s?){1,2}[a-h1-9]?)?(per(sample|otu|taxon))?"
    r"|(n|no|num|number)?(of)?(read|seq|sequence)s(count|total)?|read(count|depth|total)s?"
    r"|(sequencing)?depth|lib(rary)?size|mean|average"
)
SUBJECT = re.compile(
    r"(host)?(subject|participant|patient|individual|donor|woman|person|volunteer|mouse|animal)"
    r"(id|no|number|code)?|pid|ptid"
)
#: Numbers that describe a sample or a feature, and so are not abundances.
SAMPLE_VARIABLE = re.compile(
    rf"{SUBJECT.pattern}|(host|vaginal)?(ph|age|bmi|sex|weight|height)(years|kg|cm)?|nugent.*"
    r"|parity|gravid(a|ity)|gestation(al.*)?|race|ethnicity|cst|.*score|elevation|altitude|salinity"
    r"|(time|day|week|month|year|visit|date)s?(point|id|no|number|instudy|since.*|post.*)?"
    r"|(group|batch|run|plate|lane|cage|site|replicate|cohort|treatment|cluster)(id|no|number)?"
    r"|(inv|inverse)?(shannon|simpson)s?(index|div.*|even.*|entropy|wiener.*|[hd])?|chao1|richness"
    r"|(observed|n|no|num|number)(of)?(otus|asvs|taxa|features|species|genera)|(goods)?coverage"
    r"|latitude|longitude|temperature|dose"
)
LEVEL = re.compile("(tax|taxon|taxonomy)?(rank|level|lvl)")
TAXON_ID = re.compile("(ncbi|clade)?tax(on|onomy)?id")
FEATURE_ANNOTATION = re.compile(
    r"confidence|(seq|sequence)?length|prevalence|speciesexact"
    rf"|.*identity|[epq]value|padj|bootstrap|additionalspecies|{LEVEL.pattern}"
    r"|(std?|standard)(dev|deviation|err|error)|(percent|percentage)?oftotal"
    r"|(note|remark|comment|description)s?"
)
#: The headings that QIIME 2 allows over names. Below them, a row that starts with # is a comment.
QIIME_ID = re.compile(r"(?i:id|(sample|feature)[ -]?id)|#(Sample|OTU) ?ID|sample_name")


@lru_cache(maxsize=2**16)
def plain(heading: str) -> str:
    """A heading without case, spaces or punctuation: `#Sample ID` gives `sampleid`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())


def any_of(*patterns: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile("|".join(pattern.pattern for pattern in patterns))


def means(heading: str, *patterns: re.Pattern[str]) -> bool:
    word = plain(heading)
    return any(pattern.fullmatch(word) for pattern in patterns)


def find(headings: Iterable[str], *patterns: re.Pattern[str]) -> str | None:
    """The first heading that matches the first pattern, else the second, and so on."""
    words = {heading: plain(heading) for heading in headings}
    return next((h for p in patterns for h, word in words.items() if p.fullmatch(word)), None)


def level_of(heading: str) -> int:
    """The place in RANKS of the rank that a heading names. A domain comes before a kingdom."""
    rank = match["rank"] if (match := RANK.fullmatch(plain(heading))) else ""
    return RANKS.index(rank) if rank in RANKS else -1
