"""Commands that reproduce the paper, and the demo's."""

from pathlib import Path
from typing import Annotated

import typer

from twoway.cli.options import Folder
from twoway.settings import DEFAULTS

commands = typer.Typer()


@commands.command()
def simulate(
    out: Folder,
    samples: Annotated[int, typer.Option(min=1, help="Samples, four from each woman.")] = 60,
    reads: Annotated[int, typer.Option(min=1, help="Reads a sample, at least.")] = 250,
    shallow: Annotated[int, typer.Option(min=0, help="Samples with far fewer reads.")] = 4,
    seed: Annotated[int, typer.Option(min=0, help="Seed of the simulation.")] = DEFAULTS.seed,
) -> None:
    """Simulate a vaginal 454 study with five known types, as SFF files."""
    from twoway.paper.study import simulate_study

    written = simulate_study(out, samples=samples, reads=reads, shallow=shallow, seed=seed)
    typer.echo(f"{out}: {samples} simulated samples{'' if written else ', already there'}")


@commands.command()
def score_demo(
    run: Annotated[Path, typer.Argument(help="The output folder of a run on a simulated study.")],
    study: Annotated[
        Path | None, typer.Option(help="The simulated study.  [default: RUN/study]")
    ] = None,
) -> None:
    """Print how close both models came to a simulated study's truth."""
    from twoway.files import read_tsv
    from twoway.models.result import Fit
    from twoway.paper.accuracy import score_fit

    truth = read_tsv((study or run / "study") / "truth.tsv")
    models = ("composition", "pcoa")
    scores = {model: score_fit(truth, Fit.read(run / "models" / model)) for model in models}
    typer.echo(f"{'model':<13}{'samples placed':<16}{'types found':<13}share given to a wrong type")
    for model, score in scores.items():
        placed = f"{score['samples']} of {len(truth)}"
        found = f"{score['types_found']} of {truth.shape[1]}"
        typer.echo(f"{model:<13}{placed:<16}{found:<13}{score['share_error']:.1%}")
