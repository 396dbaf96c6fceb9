"""What each pair's pop-up holds: its figure, its tree and its OTU table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from twoway.figures.drawing import Catalogue
from twoway.pairs.members import Pair
from twoway.report.embedding import Picture, pack_table
from twoway.report.models import ModelView
from twoway.report.results import Results

TABLE_TAXA = 8


@dataclass(frozen=True)
class PairContents:
    pictures: dict[str, Picture]  # composition and tree, where the pair has them
    otus: str  # packed; empty without counts

    @property
    def size(self) -> int:
        return len(self.otus) + sum(len(p.packed) + len(p.numbers) for p in self.pictures.values())


def pair_contents(
    results: Results, drawings: Catalogue, room: int
) -> dict[tuple[str, str], PairContents]:
    """By model and pair, in falling order of importance, as far as `room` bytes go."""
    contents: dict[tuple[str, str], PairContents] = {}
    for model in results.models:
        for name in model.pairs.index:
            stems = {s: model.stored.pair(name).relative(s) for s in ("composition", "tree")}
            pictures = {s: Picture.of(drawings[at]()) for s, at in stems.items() if at in drawings}
            has_counts = results.settings.has_counts
            otus = pack_table(_otu_table(results, model, model.members[name])) if has_counts else ""
            pair = PairContents(pictures, otus)
            if (room := room - pair.size) < 0:
                return contents
            contents[model.name, name] = pair
    return contents


def _otu_table(results: Results, model: ModelView, pair: Pair) -> pd.DataFrame:
    """The first type's share, and the reads or percentages of the main taxa and of all others."""
    counts = pair.counts(results.run.otus.counts)
    totals = counts.totals.to_numpy()[:, None]
    main = counts.matrix[:, :TABLE_TAXA].toarray()
    amounts = np.hstack([main, (totals - main.sum(axis=1, keepdims=True)).clip(0)])
    names = results.run.otus.taxonomy["name"][counts.features[:TABLE_TAXA]].str.replace("_", " ")
    table = pd.DataFrame(
        amounts.astype(int) if results.are_reads else (100 * amounts / totals).round(1),
        counts.samples.rename("Sample"),
        [*names, "all other taxa"],
    )
    table.insert(0, f"{pair.first} %", model.percentages[pair.first], allow_duplicates=True)
    return table
