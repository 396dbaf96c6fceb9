"""Writing the output of a single command: whole or not at all, and over nobody else's files."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from twoway.errors import TwowayError
from twoway.ownership import Manifest, files_at, fingerprint, refuse_foreign


@contextmanager
def output_file(output: Path, *inputs: Path | None) -> Iterator[Path]:
    """Yield a scratch path with the same name. It and any files beside it then move into place."""
    if output.exists() and not output.is_file():
        kind = "a folder" if output.is_dir() else "not a regular file"
        raise TwowayError(f"{output}: this is {kind}; give -o the name of a file")
    output = output.resolve() if output.is_symlink() else output
    with _published(Manifest(output.parent, ["file", output.name]), [output.name], inputs) as draft:
        yield draft / output.name


@contextmanager
def output_folder(
    output: Path, *inputs: Path | None, expected: Collection[str] = ()
) -> Iterator[Path]:
    """Yield a scratch folder, whose files then replace those of the last command in `output`.

    `expected` names files that will be among them, so that a clash is refused before any work.
    """
    if output.exists() and not output.is_dir():
        raise TwowayError(f"{output}: this is a file; give -o the name of a folder")
    with _published(Manifest(output, ["folder"]), expected, inputs) as draft:
        yield draft


@contextmanager
def _published(
    manifest: Manifest, expected: Collection[str], inputs: Collection[Path | None]
) -> Iterator[Path]:
    folder = manifest.folder
    given = {file.resolve() for file in inputs if file}

    def check(names: Collection[str]) -> None:
        for path in (folder / name for name in names):
            if path.resolve() in given:
                raise TwowayError(f"{path}: this would overwrite an input; give -o another name")
            if path.is_dir():
                raise TwowayError(f"{path}: this is a folder; move it, or give -o another name")
        refuse_foreign(folder, [folder / name for name in names], "-o")

    check(expected)
    made = [parent for parent in (folder, *folder.parents) if not parent.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
            yield Path(scratch)
            drafts = {
                file.relative_to(scratch).as_posix(): file for file in files_at(Path(scratch))
            }
            check(drafts)
            for name in drafts:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
            manifest.add((name, fingerprint(file)) for name, file in drafts.items())
            for name, file in drafts.items():
                file.replace(folder / name)
            manifest.keep_only(drafts, spared=given)
    finally:
        for parent in made:
            with suppress(OSError):
                parent.rmdir()
