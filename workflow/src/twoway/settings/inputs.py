"""What a run starts from."""

from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from twoway.settings.fields import Accessions, Checksum, File, Option, Section, Text, Texts

SOURCES = ("accessions", "run_table", "reads", "table", "distances")
_LAYOUT = ("samples_in", "name_column", "taxa", "set_aside", "keep", "units", "rank", "label")
_ONLY_WITH = {"table": ("taxonomy", *_LAYOUT), "reads": ("barcodes",)}
#: The settings that say how to read a table, for every command that takes one.
TABLE_OPTIONS = tuple(f"input.{name}" for name in (*_LAYOUT, "objects"))

Rank = Literal["phylum", "class", "order", "family", "genus", "species", "all", None]


class InputChecksums(Section):
    """For URLs, as sha256:HEX or md5:HEX."""

    table: Checksum = None
    taxonomy: Checksum = None
    metadata: Checksum = None


class Input(Section):
    """Give one of accessions, run_table, reads, table and distances."""

    accessions: Annotated[Accessions, Option("ACC", ("--accession",))] = []
    """Study, project, sample, experiment or run accessions."""
    run_table: Annotated[File, Option("FILE")] = None
    """A saved run table from ENA or NCBI, in place of a search: a path or a URL."""
    reads: Annotated[File, Option("PATH")] = None
    """A sample sheet, a folder of FASTQ or SFF files, or one multiplexed SFF file."""
    table: Annotated[File, Option("FILE")] = None
    """A table of counts or proportions: a path or a URL."""
    distances: Annotated[File, Option("FILE")] = None
    """A distance matrix, which enters at PCoA."""
    taxonomy: Annotated[File, Option("FILE")] = None
    """Lineages of the table's features: a path or a URL."""
    metadata: Annotated[File, Option("FILE")] = None
    """The samples' metadata: a path or a URL."""
    barcodes: Annotated[File, Option("FILE")] = None
    """For multiplexed SFF files: a mothur oligos file or a QIIME 1 mapping file."""
    samples_in: Annotated[Literal["auto", "rows", "columns"], Option("rows|columns")] = "auto"
    """Rows or columns, for a table that does not show which."""
    name_column: Annotated[Text | None, Option("COLUMN")] = None
    """The heading or number of the column that names the table's rows."""
    taxa: Annotated[Texts, Option("FIRST..LAST")] = []
    """The table's taxa, as names or ranges. All other numbers are set aside."""
    set_aside: Annotated[Texts, Option("A,B")] = []
    """Rows or columns of the table that are not abundances."""
    keep: Annotated[Texts, Option("A,B")] = []
    """Rows or columns to count whatever they look like; also host, or unclassified."""
    units: Annotated[Literal["auto", "reads", "proportions"], Option("reads|proportions")] = "auto"
    """What the table's numbers are. Reads are rounded, and only they are subsampled."""
    objects: Annotated[Texts, Option("NAME", ("--object", "--sheet"))] = []
    """Which to read, in an R file with several objects or a workbook with several sheets."""
    label: Annotated[Text, Option("LABEL")] = "auto"
    """The OTU label to take from a .shared file that has several, such as 0.03."""
    rank: Annotated[Rank, Option("RANK")] = None
    """Sum by phylum, class, order, family, genus or species; all keeps stacked ranks too."""
    checksums: InputChecksums = InputChecksums()

    @property
    def table_options(self) -> dict[str, Any]:
        """The keywords for `read_table`."""
        return {name: getattr(self, name) for name in (*_LAYOUT, "objects")}

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        given = [name for name in SOURCES if getattr(self, name)]
        if len(given) > 1:
            raise ValueError(f"give one input, not both {given[0]} and {given[1]}")
        for source, names in _ONLY_WITH.items():
            for name in names if given and given != [source] else ():
                if getattr(self, name) != Input.model_fields[name].default:
                    raise ValueError(f"input.{name} is for {source} input only; leave it out")
        return self
