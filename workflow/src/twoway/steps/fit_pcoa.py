"""Fit the paper's model to the ordination, and name its types."""

from twoway.fits import lead_fit, save_fit, subjects_of
from twoway.models.fitting import fit_pcoa
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    like = lead_fit(run, settings, "pcoa")
    fitted = fit_pcoa(run.ordination.coordinates, settings.model, settings.seed, like=like)
    counts = run.otus.counts if settings.has_counts else None
    names = run.otus.taxonomy["name"] if settings.has_counts else None
    save_fit(run.model("pcoa"), *fitted, counts, names, subjects_of(run))
