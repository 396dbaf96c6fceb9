"""The page in Firefox, which no driver here can steer: a script in a copy of it does that."""

import json
import subprocess
import threading
from pathlib import Path

QUIET = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.dom.window.dump.enabled": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "toolkit.telemetry.enabled": False,
}
STEER = Path(__file__).with_name("steer.js").read_text()


def test_firefox_draws_follows_searches_and_saves(need, report, run, tmp_path):
    need("firefox-esr")
    page, profile = tmp_path / "report.html", tmp_path / "profile"
    steered = report.read_text("utf-8").replace("</head>", f"<script>{STEER}</script></head>", 1)
    page.write_text(steered, "utf-8")
    profile.mkdir()
    preferences = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in QUIET.items())
    (profile / "user.js").write_text("".join(preferences))
    command = ["firefox-esr", "--headless", "--offline", "--profile", profile, page.as_uri()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as firefox:
        limit = threading.Timer(180, firefox.terminate)
        limit.start()
        seen = next((line for line in firefox.stdout if line.startswith("SEEN ")), "SEEN {}")
        limit.cancel()
        firefox.terminate()
    assert json.loads(seen.removeprefix("SEEN ")) == {
        "errors": [],
        "dots": run.samples["kept"].sum(),
        "card": "W05_d30",
        "shown": "1–15 of 25",
        "files": ["csv", "csv", "png", "png", "sheet", "svg+xml", "svg+xml"],
    }
