"""Fit the composition model, and name its types."""

from twoway.fits import lead_fit, save_fit, subjects_of
from twoway.models.fitting import fit_composition
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    counts, names, subjects = run.otus.counts, run.otus.taxonomy["name"], subjects_of(run)
    like = lead_fit(run, settings, "composition")
    fitted = fit_composition(
        counts, settings.model, settings.seed, subjects=subjects, names=names, like=like
    )
    save_fit(run.model("composition"), *fitted, counts, names, subjects)
