"""The species that are usual in a habitat, and the habitat that a sample comes from."""

from collections.abc import Collection, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray
from scipy import sparse

#: The share of a sample's reads that must match a habitat's usual species.
LEAST_SHARE = 1 / 3
_NAMED_BACTERIA = 20_000


class Habitat(NamedTuple):
    usual: frozenset[str]
    known: frozenset[str]  # the usual and the occasional


@cache
def habitats() -> dict[str, Habitat]:
    lists = yaml.safe_load(files(__package__).joinpath("habitats.yaml").read_bytes())
    return {
        name: Habitat(_species(entry["usual"]), _species(",".join(entry.values())))
        for name, entry in lists.items()
    }


def sample_habitats(
    shares: sparse.csr_array, candidates: Sequence[Collection[str]]
) -> NDArray[np.str_]:
    """Each sample's habitat or "", from its shares of features and the species that each may be."""
    names, lists = zip(*habitats().items(), strict=True)
    fits = shares @ np.array(
        [[not h.usual.isdisjoint(c) for h in lists] for c in candidates], float
    )
    # The log likelihood ratio against any bacteria: of two lists that fit, the shorter wins.
    best = (fits * np.log([_NAMED_BACTERIA / len(h.usual) for h in lists])).argmax(axis=1)
    found = np.where(fits[np.arange(len(best)), best] >= LEAST_SHARE, np.array(names)[best], "")

    # Ties cannot vouch for the habitat that breaks them: in V4, cheese looks like L. crispatus.
    untied = np.array([len(species) == 1 for species in candidates])
    for name, habitat in habitats().items():
        evidence = untied * shares[found == name].sum(axis=0)
        known = np.array([not habitat.known.isdisjoint(species) for species in candidates])
        if evidence[known].sum() <= evidence[~known].sum():
            found[found == name] = ""
    return found


def feature_habitats(shares: sparse.csr_array, of_samples: NDArray[np.str_]) -> list[str]:
    """The habitat, or "", of the samples that hold most of each feature."""
    names = np.unique(of_samples)
    return names[(shares.T @ (of_samples[:, None] == names).astype(float)).argmax(axis=1)].tolist()


def _species(text: str) -> frozenset[str]:
    names: set[str] = set()
    for genus, *epithets in map(str.split, text.split(",")):
        names.update([f"{genus}_{epithet}" for epithet in epithets] or [genus])
    return frozenset(names)
