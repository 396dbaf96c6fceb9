"""The pairs of aligned sequences within a cutoff, from dist.seqs, in files of bounded size."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from twoway.clean.sequences import workspace, write_fasta
from twoway.mothur import DEFAULT_SEED, run_mothur

#: A pair takes about 22 bytes on the disk, and 100 in OptiClust's memory.
MOST_PAIRS = 100_000_000


def write_close_pairs(sequences: Sequence[str], cutoff: float, path: Path, threads: int) -> int:
    """Write the close pairs among as many of the first sequences as fit, and return how many.

    How many pairs are close is known only afterwards. So sequences are added in blocks, each so
    small that all its pairs would fit, until half of the room is used.
    """
    done = pairs = 0
    with path.open("wb") as output:
        while done < len(sequences) and pairs <= MOST_PAIRS // 2:
            fitting = math.isqrt(done**2 + 2 * (MOST_PAIRS - pairs))
            end = min(max(fitting, done + 1), len(sequences))
            with workspace() as folder:
                block = _distances(
                    sequences, range(done), range(done, end), cutoff, folder, threads
                )
                with block.open("rb") as lines:
                    if done:
                        lines.readline()
                    while chunk := lines.read(2**20):
                        output.write(chunk)
                        pairs += chunk.count(b"\n")
            done = end
    return done


def nearest(
    queries: Sequence[str], targets: Sequence[str], cutoff: float, threads: int
) -> dict[int, int]:
    """The number of the nearest target within the cutoff, the first of equals, by query."""
    sequences = [*targets, *queries]
    found: dict[int, int] = {}
    size = max(MOST_PAIRS // len(targets), 1)
    for start in range(len(targets), len(sequences), size):
        block = range(start, min(start + size, len(sequences)))
        with workspace() as folder:
            path = _distances(sequences, range(len(targets)), block, cutoff, folder, threads, True)
            if best := [_best(pairs) for pairs in read_pairs(path)]:
                chosen = _best(pd.concat(best))
                found |= dict(zip(chosen["later"] - len(targets), chosen["earlier"], strict=True))
    return found


def read_pairs(path: Path) -> Iterator[pd.DataFrame]:
    """The `earlier` and `later` sequence and the `distance` of each pair, some at a time."""
    if path.stat().st_size:
        with pd.read_csv(path, sep=r"\s+", names=["a", "b", "distance"], chunksize=2**22) as chunks:
            for pairs in chunks:
                a, b = pairs.pop("a"), pairs.pop("b")
                yield pairs.assign(earlier=a.clip(upper=b), later=a.clip(lower=b))


def _best(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.sort_values(["distance", "earlier"]).drop_duplicates("later")


def _distances(
    sequences: Sequence[str],
    old: range,
    new: range,
    cutoff: float,
    folder: Path,
    threads: int,
    only_between: bool = False,
) -> Path:
    """The pairs of a new sequence and an old one and, unless `only_between`, of two new ones."""
    for name, numbers in (("old", old), ("new", new)):
        write_fasta(((str(n), sequences[n]) for n in numbers), folder / f"{name}.fasta")
    # mothur wants a file of earlier distances, and not an empty one. It appends to this line.
    (folder / "known.dist").write_text("0 0 0\n")
    earlier = {"oldfasta": "old.fasta", "column": "known.dist", "fitcalc": only_between}
    run_mothur(
        "dist.seqs",
        folder,
        seed=DEFAULT_SEED,
        fasta="new.fasta",
        cutoff=cutoff,
        processors=threads,
        **(earlier if old else {}),  # type: ignore[arg-type]
    )
    return folder / ("old.fit.dist" if only_between else "known.dist" if old else "new.dist")
