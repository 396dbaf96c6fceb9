"""The count table and the metadata, as the analysis takes them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from twoway.run.storage import (
    JSON,
    Folder,
    Format,
    OptionalResult,
    Place,
    Result,
    lazy_format,
    table,
)

if TYPE_CHECKING:
    import pandas as pd

    from twoway.counts import Counts


BIOM = lazy_format("twoway.formats.counts:read_biom", "twoway.formats.counts:write_biom")


class Otus(Folder):
    counts: "Result[Counts]" = Result("counts.biom", BIOM)
    #: The same table for other programs.
    counts_text = Place("counts.tsv")
    counts_json = Place("counts.json")  # BIOM 1.0
    shared = Place("counts.shared")
    #: `name` and the ranks, by feature. An unknown rank is missing.
    taxonomy: "Result[pd.DataFrame]" = Result("taxonomy.tsv", table(all_text=True))
    #: Every sample that came in, with `reads`, `role`, and a `reason` if the table lacks it.
    samples: "Result[pd.DataFrame]" = Result("samples.tsv", table("reason", "role"))
    subsampled: "Result[Counts]" = Result("subsampled.biom", BIOM)
    #: For features with sequences: `species`, its `basis`, `identity`, and the tied `candidates`.
    species: "OptionalResult[pd.DataFrame]" = OptionalResult(
        "species.tsv", table("species", "basis", "candidates")
    )
    representatives = Place("representatives.fasta")
    #: By step of cleaning: `name`, the `reason` it drops reads, `reads` and `samples` left.
    cleaning: "OptionalResult[pd.DataFrame]" = OptionalResult(
        "cleaning.tsv", table("name", "reason")
    )
    controls: "OptionalResult[pd.DataFrame]" = OptionalResult("controls.tsv", table())
    summary: OptionalResult[dict[str, Any]] = OptionalResult("summary.json", JSON)

    def save_table(
        self, counts: "Counts", taxonomy: "pd.DataFrame | None", label: str = "userLabel"
    ) -> None:
        """Save the counts in each of their formats, and the features' lineages and names."""
        from twoway.formats.counts import (
            named_lineages,
            write_biom,
            write_biom_json,
            write_counts_tsv,
            write_shared,
        )

        named = named_lineages(counts, taxonomy)
        self.taxonomy = named

        def write(counts: "Counts", path: Path) -> None:
            write_counts_tsv(counts, path.with_suffix(".tsv"))
            write_shared(counts, path.with_suffix(".shared"), label)
            write_biom_json(counts, path.with_suffix(".json"), named.drop(columns="name"))
            write_biom(counts, path, named.drop(columns="name"))

        assert self.store is not None
        self.store.save(self.relative(Otus.counts.name), Format(BIOM.read, write), counts)


class Metadata(Folder):
    #: What came with the table or the reads: `samples`, `columns`, `notes`, and
    #: `layout`, the lines that tell the user how a table was read.
    found: Result[dict[str, Any]] = Result("found.json", JSON)
    #: Text, by sample. An empty cell is missing.
    table: "Result[pd.DataFrame]" = Result("metadata.tsv", table(all_text=True))
    #: The design's columns (`subject`, `time`, `batch`), unmatched names and notes.
    summary: Result[dict[str, Any]] = Result("summary.json", JSON)

    def save_found(
        self,
        metadata: "pd.DataFrame",
        notes: list[str],
        layout: Sequence[str] = (),
    ) -> None:
        """Keep what the input itself says of its samples, and the notes on reading it."""
        columns = metadata.to_dict("list")
        self.found = {
            "samples": list(metadata.index),
            "columns": columns,
            "notes": notes,
            "layout": list(layout),
        }

    def load_found(self) -> "tuple[pd.DataFrame, list[str]]":
        import pandas as pd

        samples = pd.Index(self.found["samples"], name="sample", dtype=str)
        return pd.DataFrame(self.found["columns"], samples, dtype=str), self.found["notes"]
