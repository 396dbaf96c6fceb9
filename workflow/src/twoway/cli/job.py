"""The `twoway` command as the workflow's rules start it."""

import shlex
import sys

from twoway.cli import main
from twoway.launch.claim import stop_when_superseded

print(shlex.join(["twoway", *sys.argv[1:]]), file=sys.stderr, flush=True)
stop_when_superseded()
main()
