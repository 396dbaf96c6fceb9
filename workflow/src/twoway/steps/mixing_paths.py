"""Save the axes with the PCoA model, and put the composition model's mixing paths on them."""

from twoway.ordination.paths import mixing_paths, project_centres
from twoway.ordination.space import Space
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    summary = run.distances.summary
    assert summary is not None
    space = Space.spanned_by(
        run.otus.counts,
        run.distances.matrix.data,
        run.ordination.coordinates,
        run.ordination.summary["lingoes"],
        depth=summary["depth"],
        iterations=summary["iterations"] or "all",
        seed=settings.seed,
    )
    run.model("pcoa").space = space
    centres = run.model("composition").fit.centres
    run.ordination.centres = project_centres(space, centres)
    run.ordination.paths = mixing_paths(space, centres)
