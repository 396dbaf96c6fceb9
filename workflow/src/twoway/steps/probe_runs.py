"""Choose among the listed runs, try a few, and share out the rest among download jobs."""

from twoway.feasibility import check_feasible
from twoway.fetch.probe import check_platforms, probe
from twoway.fetch.selection import sample_sizes, select, stop_for_problems
from twoway.fetch.store import Store
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    runs, store = run.fetch.listing, Store(run.downloads, settings.fetch)
    outcome = select(runs, store)
    stop_for_problems(outcome, settings.fetch, run.fetch.stopped)
    wanted = runs[outcome["status"] == "wanted"]
    check_platforms(wanted["instrument_platform"])
    findings = probe(wanted, store, settings.clean)
    held = {str(row.Index): receipt for row in wanted.itertuples() if (receipt := store.held(row))}
    sizes = sample_sizes(wanted, held, store)
    check_feasible(sizes, k=settings.model.k, depth=settings.distances.depth)
    run.fetch.probe = findings
    pending, size = [name for name in wanted.index if name not in held], settings.fetch.batch_size
    run.fetch.batches = {pending[i]: pending[i : i + size] for i in range(0, len(pending), size)}
