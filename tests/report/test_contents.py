from twoway.report.locations import public_settings, without_locations
from twoway.report.wording import latin, listing, percent
from twoway.settings.parsing import parse_settings

SIGNED = "https://me:secret@host.example/a/counts.biom?token=secret"


def test_settings_lose_their_folders_and_credentials():
    given = {
        "input": {"table": SIGNED, "metadata": "secret/metadata.tsv"},
        "output": "/home/secret/out",
        "fetch": {"ena_url": "https://secret.example"},
        "reference": {"species": ["/home/secret/a.fasta", SIGNED]},
    }
    shown = public_settings(parse_settings(given))
    assert (shown["input.table"], shown["output"]) == ("counts.biom", "out")
    assert "secret" not in str(shown)


def test_messages_lose_their_folders_and_credentials_but_not_names():
    settings = parse_settings({"output": "/home/me/my study/out"})
    text = f"a/b and 1 / 2 in /home/me/my study/x.tsv, (/scratch/me/y.sff) or {SIGNED}."
    assert without_locations(text, settings) == "a/b and 1 / 2 in x.tsv, (y.sff) or counts.biom."


def test_wording_escapes_names_and_rounds_nothing_away():
    assert latin("Lactobacillus_iners <b>") == "<i>Lactobacillus iners</i> &lt;b&gt;"
    assert listing(["<a>", "b", "c", "d"], most=2) == "&lt;a&gt;, b and 2 more"
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
