"""Run tables in one vocabulary, ENA's, whichever archive or web page they came from.

A run table is all text, indexed by run accession, with "" for what is not known.
"""

import re
from pathlib import Path

import pandas as pd

from twoway.errors import TwowayError

#: The column that holds each kind of accession, and its form.
ACCESSIONS = {
    "run_accession": r"[SED]RR\d+",
    "experiment_accession": r"[SED]RX\d+",
    "sample_accession": r"SAM[NED][A-Z]?\d+",
    "secondary_sample_accession": r"[SED]RS\d+",
    "study_accession": r"PRJ[NED][A-Z]\d+",
    "secondary_study_accession": r"[SED]RP\d+",
    "submission_accession": r"[SED]RA\d+",
}
FILES = ("fastq_ftp", "fastq_md5", "submitted_ftp", "submitted_md5")
LIBRARY = ("instrument_platform", "library_strategy", "target_gene", "read_count", "consent")
LABELS = ("sample_alias", "library_name", "instrument_model")
COLUMNS = (*ACCESSIONS, *FILES, *LIBRARY, *LABELS)

#: Headings in NCBI's runinfo and Run Selector tables, in lower case and without separators.
_NCBI_HEADINGS = {
    "run_accession": ("run", "acc"),
    "experiment_accession": ("experiment",),
    "sample_accession": ("biosample",),
    "secondary_sample_accession": ("srasample", "sampleacc", "sample"),
    "study_accession": ("bioproject",),
    "secondary_study_accession": ("srastudy",),
    "submission_accession": ("submission",),
    "instrument_platform": ("platform",),
    "instrument_model": ("instrument", "model"),
    "library_strategy": ("assaytype",),
    "read_count": ("spots",),
    "sample_alias": ("samplename",),
}
#: The archives' own bookkeeping, which says nothing about a sample.
_BOOKKEEPING = re.compile(
    r"(fastq|submitted|sra|bam)(ftp|md5|bytes|aspera|galaxy|format)|datastore.*|m?bases|m?bytes"
    r"|(release|load|create)date|(ena|insdc)?(first|last)(public|created|updated?)|basecount"
    r"|spotswithmates|avg(length|spotlen)|sizemb|downloadpath|insert(size|dev)|(run|read)hash"
    r"|projectid|studypubmedid|sampletype|tumor|version|ena(spot|base)count"
)


def kind(accession: str) -> str:
    """The column in which this accession would stand."""
    for column, form in ACCESSIONS.items():
        if re.fullmatch(form, accession):
            return column
    raise TwowayError(
        f"{accession} is not the accession of a study (SRP), project (PRJNA), sample (SAMN, SRS), "
        "experiment (SRX) or run (SRR); its page at NCBI or ENA names the BioProject"
    )


def run_table(table: pd.DataFrame, origin: str | Path) -> pd.DataFrame:
    """An archive's table of text as a run table. Columns beyond COLUMNS are sample attributes."""
    table = table.fillna("").map(str.strip)
    # Joined replies repeat their header.
    table = table[table.ne("").any(axis=1) & table.ne(list(table.columns)).any(axis=1)]
    table = table.rename(columns=_translation(table))
    if "run_accession" not in table:
        raise TwowayError(
            f"{origin}: no column named Run or run_accession; give a table saved from ENA's "
            "file report, NCBI's runinfo or its Run Selector"
        )
    extra = [c for c in table.columns if c not in COLUMNS and not _BOOKKEEPING.fullmatch(_plain(c))]
    table = table.reindex(columns=[*COLUMNS, *extra], fill_value="")
    for column in (*ACCESSIONS, "instrument_platform", "library_strategy"):
        table[column] = table[column].map(str.upper)
    for line, run in table["run_accession"].items():
        if not re.fullmatch(ACCESSIONS["run_accession"], run):
            place = f"{origin}, line {line}" if table.index.name == "line" else origin
            raise TwowayError(f"{place}: {run!r} is not a run accession, such as SRR053990")
    # NCBI gives 0 spots for some runs that have reads.
    table["read_count"] = [n if re.fullmatch(r"[1-9]\d*", n) else "" for n in table["read_count"]]
    return table.drop_duplicates("run_accession").set_index("run_accession")


def combine(*tables: pd.DataFrame) -> pd.DataFrame:
    """Every run of these tables, in order of accession, each value from the first that has it."""
    stacked = pd.concat([run_table(pd.DataFrame(columns=COLUMNS), ""), *tables])
    merged = stacked.mask(stacked.eq("")).groupby(level=0).first().fillna("").astype(str)
    order = sorted(merged.index, key=lambda run: (run[:3], len(run), run))
    return merged.loc[order].rename_axis("run_accession")


def sample_names(runs: pd.DataFrame, *, merge: bool) -> pd.Series:
    """The BioSample of each run, or the run itself. Aliases are neither unique nor always there."""
    names = runs.index.to_series()
    for column in ("secondary_sample_accession", "sample_accession") if merge else ():
        names = runs[column].where(runs[column].str.fullmatch(ACCESSIONS[column]), names)
    return names


def read_listing(path: Path) -> pd.DataFrame:
    """The run table that the workflow saved."""
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False, index_col=0)


def _translation(table: pd.DataFrame) -> dict[str, str]:
    """Which of the table's headings stand for which of COLUMNS."""
    found = {}
    for column in COLUMNS:
        spellings = (_plain(column), *_NCBI_HEADINGS.get(column, ()))
        candidates = [h for spelling in spellings for h in table.columns if _plain(h) == spelling]
        if column in ACCESSIONS and column not in candidates and len(table):
            # Submitters name attributes "run" and "sample" too.
            form = ACCESSIONS[column]
            candidates = [h for h in candidates if table[h].str.fullmatch(form, case=False).any()]
        if candidates:
            found[column if column in candidates else candidates[0]] = column
    return found


def _plain(heading: str) -> str:
    # Older Run Selector tables end each heading in _s or _l.
    return re.sub(r"_[sl]$|[^a-z0-9]", "", heading.lower())
