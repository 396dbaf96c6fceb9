"""Naming OTUs: the consensus of their sequences' lineages, and their representatives' species."""

from collections.abc import Mapping, Sequence

import pandas as pd

from twoway.clean.sequences import read_rows, ungapped, workspace, write_counted
from twoway.counts import Counts
from twoway.headings import RANKS
from twoway.mothur import DEFAULT_SEED, result_file, run_mothur
from twoway.references.naming import Namer, Naming
from twoway.taxonomy.lineages import parse_lineage


def name_otus(
    otus: Sequence[Sequence[str]],
    table: Counts,
    counts: Mapping[str, int],
    lineages: Mapping[str, str],
    namer: Namer,
) -> Naming:
    """Name the features of `table`, which are these OTUs. Each has its representative first."""
    found = [parse_lineage(lineage)[:-1] for lineage in _consensus(otus, counts, lineages)]
    representatives = pd.Series([ungapped(otu[0]) for otu in otus], table.features)
    consensus = pd.DataFrame(found, table.features, list(RANKS[:-1]))
    return namer.add_species(consensus, representatives, table)


def _consensus(
    otus: Sequence[Sequence[str]], counts: Mapping[str, int], lineages: Mapping[str, str]
) -> list[str]:
    with workspace() as folder:
        number = {sequence: str(n) for n, sequence in enumerate(write_counted(counts, folder))}
        lines = (f"{name}\t{lineages[sequence]}\n" for sequence, name in number.items())
        (folder / "in.taxonomy").write_text("".join(lines))
        header = ["label", "numOtus", *(f"Otu{n}" for n in range(len(otus)))]
        members = [
            "otus",
            str(len(otus)),
            *(",".join(map(number.__getitem__, otu)) for otu in otus),
        ]
        (folder / "in.list").write_text("".join("\t".join(row) + "\n" for row in (header, members)))
        run_mothur(
            "classify.otu",
            folder,
            seed=DEFAULT_SEED,
            list="in.list",
            count="in.count_table",
            taxonomy="in.taxonomy",
            probs=False,
        )
        found = {row[0]: row[2] for row in read_rows(result_file(folder, "*.cons.taxonomy"))}
    return [found[label] for label in header[2:]]
