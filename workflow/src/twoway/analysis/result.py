"""What `twoway.analyse` gives."""

import os
from collections.abc import Callable, Iterator, Mapping
from html import escape
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from twoway import summary
from twoway.errors import TwowayError
from twoway.importing.read import read_table
from twoway.models.result import Fit
from twoway.outputs import output_file, output_folder
from twoway.run import OUT, Run
from twoway.settings import Settings
from twoway.settings.parsing import local_paths, parse_settings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from twoway.figures.drawing import Drawing

Location = str | os.PathLike[str]
Source = Location | pd.DataFrame


class Shares:
    """Samples as mixtures of types. Each table is a copy, and equals the file of its name."""

    def __init__(self, fit: Fit, types: pd.DataFrame, notes: list[str]) -> None:
        self._fit, self._types = fit, types
        #: What was decided or noticed on the way.
        self.notes = notes

    @property
    def k(self) -> int:
        """The number of types."""
        return len(self._types)

    @property
    def types(self) -> pd.DataFrame:
        """Each type's name and evidence."""
        return self._types.copy()

    @property
    def centres(self) -> pd.DataFrame:
        """Each type's composition, or for the paper's model its coordinates."""
        return self._fit.centres.copy()

    @property
    def shares(self) -> pd.DataFrame:
        """Each sample's share of each type and of `other`. Samples with no call are left out."""
        return self._fit.shares.loc[self._fit.called].rename_axis("sample")

    @property
    def intervals(self) -> pd.DataFrame | None:
        """The low and the high end of each share. The paper's model has none."""
        ends = self._fit.intervals
        return None if ends is None else ends.loc[self._fit.called].rename_axis("sample")

    @property
    def assignments(self) -> pd.DataFrame:
        """Each sample's largest type with its share and partner, or why it has no call."""
        return self._fit.assignments.rename_axis("sample")

    def __repr__(self) -> str:
        return f"<Shares of {self.k} types in {len(self.shares):,} samples>"


class Figures(Mapping[str, "Figure"]):
    """Figures by name. Each look-up draws a new matplotlib figure."""

    def __init__(self, catalogue: Mapping[str, Callable[[], "Drawing"]]) -> None:
        self._catalogue = {
            name.removeprefix("figures/").removeprefix("models/"): draw
            for name, draw in catalogue.items()
        }

    def __getitem__(self, name: str) -> "Figure":
        return self._catalogue[name]().figure()

    def __contains__(self, name: object) -> bool:
        return name in self._catalogue

    def __iter__(self) -> Iterator[str]:
        return iter(self._catalogue)

    def __len__(self) -> int:
        return len(self._catalogue)

    def __repr__(self) -> str:
        return f"<Figures: {', '.join(self)}>"


class Analysis(Shares):
    """A study's community types, with everything that follows from them."""

    def __init__(self, run: Run, settings: Settings) -> None:
        self._run, self._model = run, run.model(settings.models[0])
        self.settings = settings
        super().__init__(self._model.fit, self._model.types, summary.notes(run, settings))

    @property
    def samples(self) -> pd.DataFrame:
        """A row for each sample that came in: its metadata, types, shares and intervals."""
        return self._run.sample_data.copy()

    @property
    def distances(self) -> pd.DataFrame:
        """The square matrix of distances. Being large, it is not a copy."""
        matrix = self._run.distances.matrix
        names = pd.Index(matrix.ids, name="sample")
        return pd.DataFrame(matrix.data, names, names.rename(None), copy=False)

    @property
    def axes(self) -> pd.DataFrame:
        """The samples' principal coordinates."""
        return self._run.ordination.coordinates.copy()

    @property
    def statistics(self) -> dict[str, pd.DataFrame]:
        """The tables under statistics/, such as `effects`, by name."""
        return {name: table.copy() for name, table in self._run.statistics.tables().items()}

    @property
    def figures(self) -> Figures:
        """The figures by name, such as `figure8` or `composition/types`."""
        from twoway.figures.catalogue import catalogue

        return Figures(catalogue(self._run, self.settings))

    def assign(self, table: Source, taxonomy: Source | None = None, **options: Any) -> Shares:
        """Place new samples among these types. Features are matched by name, in any order.

        `options` say how to read the table, as for `twoway.read_counts`.
        """
        from twoway.models.assign import assign

        study = read_table(table, taxonomy=taxonomy, **options)
        placed = assign(self._fit, study, space=self._model.space, threads=self._run.threads)
        return Shares(placed.fit, self._types, placed.notes)

    def report(self, path: Location) -> Path:
        """Write the report, one HTML file."""
        from twoway.formats.suffixes import check_suffix
        from twoway.report.page import render
        from twoway.report.results import Results

        check_suffix(path := Path(path), ".html", ".htm")
        with output_file(path, *local_paths(self.settings)) as draft:
            draft.write_text(render(Results(self._run, self.settings)), encoding="utf-8")
        return path

    def save(self, folder: Location, *, figures: bool = True) -> Path:
        """Write the results as `twoway run` lays them out; without `figures`, only the tables."""
        store = self._run.store
        assert store is not None
        inputs = local_paths(self.settings)
        if store.folder and store.folder.resolve() == Path(folder).resolve():
            return Path(folder)
        with output_folder(Path(folder), *inputs, expected=[OUT.samples]) as draft:
            store.write_to(draft)
            saved = Run.at(draft)
            for name in ("figures", "metadata_figures", "report", "summary") if figures else ():
                import_module(f"twoway.steps.{name}").step(saved, self.settings)
        return Path(folder)

    @classmethod
    def load(cls, folder: Location) -> Self:
        """Open what `save` or `twoway run` wrote. Files are read when they are first needed."""
        if not Path(folder, OUT.provenance.record).is_file():
            raise TwowayError(
                f"{folder}: no finished run here; give the folder of twoway run --out"
            )
        run = Run.at(Path(folder).absolute())
        return cls(run, parse_settings(run.provenance.record["settings"]))

    def __repr__(self) -> str:
        return "\n".join(summary.lines(self._run, self.settings))

    def _repr_html_(self) -> str:
        from base64 import b64encode

        from twoway.figures.catalogue import catalogue

        name = self._run.figures.relative(f"{self._model.name}/shares")
        picture = b64encode(catalogue(self._run, self.settings)[name]().svg().encode()).decode()
        return (
            f"<pre>{escape(repr(self))}</pre>"
            f'<img alt="Each sample\'s shares" src="data:image/svg+xml;base64,{picture}">'
        )
