"""Source tracking: each sink as a mixture of its sources, by the composition model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.metadata.sources import SinkGroup, SourceDesign
from twoway.models.composition.result import attribute, known_types, place
from twoway.models.composition.samples import FEWEST_READS
from twoway.models.result import OTHER
from twoway.models.sinks import Sources
from twoway.names import listed

LEAST_TAXON = 1e-4  # of a sink; smaller gifts of a source are not listed


@dataclass(frozen=True)
class Tracked:
    shares: pd.DataFrame  # sinks by sources and other; a source that is not a sink's own has 0
    intervals: pd.DataFrame  # NAME_low and NAME_high, missing for such a source
    taxa: pd.DataFrame  # by sink: source, feature, taxon, and its share of the sink
    sources: pd.DataFrame  # by source: id, samples, dispersion, and those that it is `like`
    samples: pd.DataFrame  # every sink: reads, kept, id, and the reason if it has no shares
    notes: list[str]


def track_sources(counts: Counts, design: SourceDesign, names: pd.Series) -> Tracked:
    """`names` has a readable name for each feature."""
    totals = counts.totals
    enough = totals >= FEWEST_READS if counts.are_reads else totals > 0
    samples = pd.DataFrame({"reads": totals[design.sinks], "kept": False, "id": ""})
    samples["reason"] = pd.Series(f"fewer than {FEWEST_READS} reads", samples.index).mask(enough)
    parts, empty = [], set[str]()
    for group in design.groups:
        samples.loc[group.sinks, "id"] = group.id
        usable = enough[group.sources.index].to_numpy()
        empty.update(group.sources.index[~usable])
        group = SinkGroup(group.id, group.sinks[enough[group.sinks]], group.sources[usable])
        if group.sources.empty:
            samples.loc[group.sinks, "reason"] = "it has no source with reads"
        elif len(group.sinks):
            parts.append(_track(counts, group))
    if not parts:
        raise TwowayError(f"no sink has both {FEWEST_READS} reads and a source with as many")
    samples["kept"] = samples["reason"].isna()
    kept = samples.index[samples["kept"]]

    shares, intervals, taxa, sources = (pd.concat(tables) for tables in zip(*parts, strict=True))
    columns = [*sources.index.unique(), OTHER]
    ends = [f"{name}_{end}" for name in columns for end in ("low", "high")]
    taxa.insert(2, "taxon", taxa["feature"].map(names))
    notes = [*design.notes, *_describe_lookalikes(sources)]
    if empty:
        notes.append(f"Source samples with too few reads, left out: {listed(sorted(empty))}.")
    if len(kept) < len(samples):
        lost = list(samples.index[~samples["kept"]])
        notes.append(f"Sinks without shares, each with its reason in samples.tsv: {listed(lost)}.")
    return Tracked(
        shares.loc[kept, columns].fillna(0.0),
        intervals.loc[kept, ends],
        taxa.iloc[np.lexsort((-taxa["share"], kept.get_indexer(taxa.index)))],
        sources,
        samples,
        notes,
    )


def _track(counts: Counts, group: SinkGroup) -> tuple[pd.DataFrame, ...]:
    given, sinks = (
        counts.take(counts.samples.get_indexer(x)) for x in (group.sources.index, group.sinks)
    )
    known = known_types(given, group.sources)
    names = known.centres.index
    sizes = group.sources.value_counts()[names].to_numpy()
    types = Sources.of(known, sizes.astype(float))
    fit = place(types, sinks)
    assert fit.intervals is not None
    alike, same = types.lookalikes()
    same |= same.T
    # Between sources that are as good as one, any split of their shares fits.
    bounds = fit.intervals.to_numpy(copy=True)
    bounds[:, 0:-2:2] *= ~same.any(axis=1)
    bounds[:, 1:-2:2] = np.minimum(bounds[:, 1:-2:2] + fit.weights.to_numpy() @ same, 1)
    sources = {
        "id": group.id,
        "samples": sizes,
        "dispersion": types.dispersion,
        "like": [", ".join(names[flags]) for flags in alike | same],
    }
    return (
        fit.shares,
        pd.DataFrame(bounds, sinks.samples, fit.intervals.columns),
        _taxa(attribute(types, sinks), sinks),
        pd.DataFrame(sources, names.rename("source")),
    )


def _taxa(parts: dict[str, Counts], sinks: Counts) -> pd.DataFrame:
    cells = [part.matrix.tocoo() for part in parts.values()]
    rows, columns, reads = (
        np.concatenate([getattr(one, name) for one in cells]) for name in ("row", "col", "data")
    )
    source = np.repeat(list(parts), [one.nnz for one in cells])
    shares = reads / sinks.totals.to_numpy()[rows]
    table = {"source": source, "feature": sinks.features[columns], "share": shares}
    return pd.DataFrame(table, sinks.samples[rows])[shares >= LEAST_TAXON]


def _describe_lookalikes(sources: pd.DataFrame) -> list[str]:
    alike = sources["like"][sources["like"] != ""]
    pairs = list(dict.fromkeys(f"{name} from {others}" for name, others in alike.items()))
    advice = "Trust the sum of their shares more than each, or give them one name."
    return [f"Some sources cannot be told apart: {listed(pairs)}. {advice}"] * bool(pairs)
