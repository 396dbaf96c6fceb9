"""The `twoway` command as the workflow's rules start it."""

import shlex
import sys
from pathlib import Path

from twoway.cli import main
from twoway.files import recorded
from twoway.launch.claim import stop_when_superseded
from twoway.ownership import Manifest

print(shlex.join(["twoway", *sys.argv[1:]]), file=sys.stderr, flush=True)
stop_when_superseded()
with recorded(Manifest(Path(), ["command", *sys.argv[1:]])):
    main()
