"""The tables that describe a run's types and pairs, and the paper's simulations and scorecard."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from twoway.run.distances import TREE
from twoway.run.storage import JSON, Folder, Format, OptionalResult, Result, table

if TYPE_CHECKING:
    import pandas as pd

    from twoway.counts import Counts
    from twoway.trees.upgma import Tree


def _write_otus(otus: "tuple[Counts, pd.Series]", path: Path) -> None:
    from twoway.formats.counts import write_counts_tsv

    write_counts_tsv(otus[0], path, leading=otus[1])


class PairFolder(Folder):
    #: Its samples' counts, with u before them. It is written for users, and loads as a table.
    otus: "Result[Any]" = Result("otus.tsv", Format[Any](table().read, _write_otus))
    taxonomy: "Result[pd.DataFrame]" = Result("taxonomy.tsv", table("name"))
    tree: "OptionalResult[Tree]" = OptionalResult("tree.nwk", TREE)


class Description(Folder):
    """The part of a model's folder that follows from its fit."""

    compositions: "OptionalResult[pd.DataFrame]" = OptionalResult("compositions.tsv", table())
    pairs: "Result[pd.DataFrame]" = Result("pairs.tsv", table())
    table1: "OptionalResult[pd.DataFrame]" = OptionalResult("tables/table1.tsv", table())
    table2: "OptionalResult[pd.DataFrame]" = OptionalResult("tables/table2.tsv", table())

    def pair(self, name: str) -> PairFolder:
        return PairFolder(self.store, self.relative(f"pairs/{name}"))


class Simulations(Folder):
    """The numbers of the paper's figures 1 to 6."""

    figure1: "Result[pd.DataFrame]" = Result("figure1.tsv", table())
    figure2: "Result[pd.DataFrame]" = Result("figure2.tsv", table())
    figure3: "Result[pd.DataFrame]" = Result("figure3.tsv", table())
    figure4: "Result[pd.DataFrame]" = Result("figure4.tsv", table(index=False))
    figure5: "Result[pd.DataFrame]" = Result("figure5.tsv", table(index=False))
    figure6: "Result[pd.DataFrame]" = Result("figure6.tsv", table(index=False))
    #: Those of figures 2 and 3, by method.
    errors: "OptionalResult[pd.DataFrame]" = OptionalResult("errors.tsv", table())


class Figures(Folder):
    @property
    def simulations(self) -> Simulations:
        return Simulations(self.store, self.relative("simulations"))


class CentreTrees(Folder):
    """The UPGMA tree of each model's centres."""

    composition: "Result[Tree]" = Result("composition_centres.nwk", TREE)
    pcoa: "Result[Tree]" = Result("pcoa_centres.nwk", TREE)


class Scorecard(Folder):
    claims: "OptionalResult[pd.DataFrame]" = OptionalResult("scorecard.tsv", table("paper", "ours"))
    summary: OptionalResult[dict[str, Any]] = OptionalResult("summary.json", JSON)
