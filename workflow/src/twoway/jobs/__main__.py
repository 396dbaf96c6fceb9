"""A job in a process of its own, as on a cluster."""

import shlex
import sys


def run_job() -> None:
    """Finish the log's first line with the arguments in `sys.argv`, and run them."""
    print(shlex.join(sys.argv[1:]), file=sys.stderr, flush=True)

    from twoway.cli import main
    from twoway.launch.claim import stop_when_superseded

    stop_when_superseded()
    main()


if __name__ == "__main__":
    run_job()
