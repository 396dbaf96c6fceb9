import hashlib
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from twoway.errors import TwowayError
from twoway.fetch.download import cached_download, download
from twoway.fetch.web import Web

BODY = random.Random(1).randbytes(300_000)
SUM = f"sha256:{hashlib.sha256(BODY).hexdigest()}"


@pytest.mark.parametrize("fault", [429, 500, 503, "cut", "corrupt", b"<html>Sorry</html>"])
def test_a_passing_fault_is_outlasted(archive, web, tmp_path, fault):
    archive.fail("file", fault, fault)
    download(archive.serve("file", BODY), tmp_path / "file", checksum=SUM, web=web)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BODY]


@pytest.mark.parametrize(
    ("fault", "cause", "tries"),
    [(500, "HTTP 500", 5), ("cut", "cut", 5), ("corrupt", "checksum", 5), (403, "HTTP 403", 1)],
)
def test_a_lasting_fault_is_named_and_leaves_no_file(archive, web, tmp_path, fault, cause, tries):
    archive.fail("file", fault, forever=True)
    with pytest.raises(TwowayError, match=cause):
        download(archive.serve("file", BODY), tmp_path / "file", checksum=SUM, web=web)
    assert not list(tmp_path.iterdir())
    assert len(archive.requests) == tries


@pytest.mark.parametrize(("checksum", "resumed"), [(SUM.upper(), "bytes=150000-"), (None, None)])
def test_a_cut_download_resumes_only_if_verified(archive, web, tmp_path, checksum, resumed):
    archive.fail("file", "cut")
    download(archive.serve("file", BODY), tmp_path / "file", checksum=checksum, web=web)
    assert (tmp_path / "file").read_bytes() == BODY
    assert archive.requests[1].headers.get("Range") == resumed


@pytest.mark.parametrize("left", [BODY, BODY[:9], b"of another file", BODY + BODY], ids=len)
def test_what_a_killed_job_left_does_no_harm(archive, web, tmp_path, left):
    (tmp_path / ".file.partial").write_bytes(left)
    download(archive.serve("file", BODY), tmp_path / "file", checksum=SUM, web=web)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BODY]


def test_pauses_double_unless_the_server_asks_for_one(archive, tmp_path, unhurried, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1e9)
    date = formatdate(1e9 + 90, usegmt=True)
    archive.fail("file", 500, 500, (429, 77), (503, date), (429, "soon"))
    download(archive.serve("file", BODY), tmp_path / "file", web=Web(backoff=1))
    assert [pause for pause in unhurried if pause] == [1, 2, 77, 90, 16]


def test_silence_counts_as_a_cut(archive, tmp_path):
    archive.fail("file", "stall")
    with pytest.raises(TwowayError, match=r"no answer in 0\.2 s"):
        download(archive.serve("file", BODY), tmp_path / "file", web=Web(0, timeout=0.2))


def test_messages_hold_no_password_or_token(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}/counts.tsv?token=secret"
        with pytest.raises(TwowayError, match=r"tsv: no connection \(Connection refused\)$") as e:
            download(url, tmp_path / "file", web=Web(retries=1, backoff=0))
    assert "secret" not in str(e.value)


def test_the_cache_downloads_once_unless_its_copy_is_wrong(archive, web, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    url = archive.serve("file", b"outdated")
    with ThreadPoolExecutor(4) as pool:
        archive.delay = 0.1
        (path,) = set(pool.map(lambda _: cached_download(url, web=web), range(4)))
    archive.serve("file", BODY)
    assert cached_download(url).read_bytes() == b"outdated" and len(archive.requests) == 1
    assert cached_download(url, SUM).read_bytes() == cached_download(url, SUM).read_bytes() == BODY
    assert len(archive.requests) == 2 and list(path.parent.iterdir()) == [path]


def test_offline_nothing_but_this_machine_is_asked(monkeypatch):
    monkeypatch.setattr(Web, "open", lambda *_, **__: pytest.fail("a request was made"))
    with pytest.raises(TwowayError, match="TWOWAY_OFFLINE"):
        cached_download("https://example.invalid/reference.fasta")
