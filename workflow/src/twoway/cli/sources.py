"""The command that tells how much of each sink came from each source."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from twoway.cli import options as opt
from twoway.outputs import output_folder
from twoway.settings import Settings
from twoway.settings.inputs import TABLE_OPTIONS

commands = typer.Typer()
log = logging.getLogger(__name__)

SHOWN = 12  # sinks whose shares are printed


def _column(help: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="COLUMN", help=help)


def _values(side: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="A,B", help=f"The values of --role that mark {side}.")


@commands.command()
@opt.takes_settings(*TABLE_OPTIONS)
def sources(
    table: opt.Table,
    metadata: Annotated[Path, typer.Option(help="Says which samples are sources and sinks.")],
    output: opt.Folder,
    settings: Settings,
    role: Annotated[str | None, _column("Source or sink; by default SourceSink.")] = None,
    sources: Annotated[str, _values("sources")] = "",
    sinks: Annotated[str, _values("sinks")] = "",
    env: Annotated[str | None, _column("The name of a sample's source; by default Env.")] = None,
    id: Annotated[str | None, _column("Ties sinks to their own sources; by default id.")] = None,
    time: Annotated[str, _column("Orders the figure; auto or none.")] = "auto",
    subject: Annotated[str, _column("Gives the figure its panels; auto or none.")] = "auto",
    taxonomy: opt.Taxonomy = None,
) -> None:
    """Each sink's shares of known sources, as SourceTracker and FEAST estimate them."""
    from twoway import tracking
    from twoway.percentages import whole_percentages
    from twoway.wording import counted

    with output_folder(output, table, metadata, taxonomy, expected=tracking.FILES) as draft:
        found = tracking.sources(
            table, metadata, taxonomy=taxonomy, role=role, sources=sources, sinks=sinks,
            env=env, id=id, time=time, subject=subject, **settings.input.table_options,
        )  # fmt: skip
        found.write(draft)
    log.info("Wrote the shares of %s to %s", counted(len(found.shares), "sink"), output)
    shown = whole_percentages(found.shares.head(SHOWN))
    for sink, shares in shown.iterrows():
        parts = (f"{name} {share}%" for name, share in shares[shares > 0].nlargest(5).items())
        log.info("  %-*s  %s", max(map(len, shown.index)), sink, ", ".join(parts))
    if len(found.shares) > SHOWN:
        log.info("  and %d more", len(found.shares) - SHOWN)
