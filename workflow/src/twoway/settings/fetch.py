"""Fetching runs from the sequence archives."""

from typing import Literal

from twoway.settings.fields import (
    Accessions,
    Address,
    Count,
    CountOrZero,
    File,
    Flag,
    Seconds,
    Section,
)


class Fetch(Section):
    """Fetching runs from ENA and NCBI, and any other download."""

    submissions: Accessions = []
    """Keep only the runs of these submissions."""
    source: Literal["auto", "ena", "ncbi"] = "auto"
    """ena (FASTQ) or ncbi (.sra); auto takes NCBI for 454 runs and ENA for others."""
    merge_runs: Flag = True
    """Runs of one BioSample become one sample; false keeps each run as a sample."""
    unavailable: Literal["stop", "skip"] = "stop"
    """For runs that the archive refuses: stop with the full list, or skip and record."""
    non_amplicon: Literal["stop", "skip", "keep"] = "stop"
    """For runs not marked as amplicons: stop with the full list, skip, or keep."""
    local_runs: File = None
    """A folder of files named by run accession, used in place of downloads."""
    probe: CountOrZero = 3
    """Runs to try, before all others, for access, flowgrams and primer; 0 for none."""
    batch_size: Count = 50
    """Runs in one download job."""
    parallel: Count = 4
    """Download jobs at once."""
    on_login_node: Flag = True
    """false sends downloads to the cluster's nodes."""
    retries: CountOrZero = 6
    """Further tries for each request."""
    backoff: Seconds = 2.0
    """Seconds before the first retry, doubling; a Retry-After header wins."""
    timeout: Seconds = 120.0
    """Seconds of silence that count as a cut connection."""
    ena_url: Address = "https://www.ebi.ac.uk/ena/portal/api"
    ena_file_scheme: Literal["https", "http"] = "https"
    """ENA lists its files without a scheme."""
    eutils_url: Address = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
    locator_url: Address = "https://locate.ncbi.nlm.nih.gov/sdl/2/retrieve"
