"""A small simulated study with every awkward case that the report must show."""

import numpy as np
import pandas as pd

TAXA = [
    *("Lactobacillus_crispatus", "Lactobacillus_iners", "Gardnerella_vaginalis"),
    *("Prevotella_bivia", "Sneathia_amnii", "Staphylococcus_aureus"),
]
CENTRES = np.array([[96, 1, 1, 1, 1, 0], [1, 96, 1, 1, 1, 0], [1, 1, 58, 25, 15, 0]]) / 100
DAYS = [0, 3, 10, 14, 30]
SUBJECTS = 15
ARM = "<i>arm</i> $x$"
ARMS = ["</script><img src=x>", "@SUM(1)"]
#: In place of the first samples' names.
AWKWARD = ["001", "=1+1", "<b>bold</b>", 'Søren;"é"', "样本 1"]
SHALLOW, STRAY, BLANK = "W03_d10", "W04_d03", "blank"
LOST_SUBJECT = "W14"
PERSONAL = ["Fakename", "example.org", "1487174", "1974-07", "2021-0"]


def simulate():
    """Counts and metadata, with each subject's visits out of order."""
    rng = np.random.default_rng(1)
    counts, metadata = {}, {}
    for person in range(SUBJECTS):
        subject, usual = f"W{person:02}", person % 3
        for day in rng.permutation(DAYS).tolist():
            share = rng.uniform(0.55, 0.75) if day == 14 else 1
            mean = share * CENTRES[usual] + (1 - share) * CENTRES[1 if usual == 0 else 0]
            name = f"{subject}_d{day:02}"
            shares = rng.dirichlet(300 * mean + 1e-3)
            reads = 0 if subject == LOST_SUBJECT else 1 if name == SHALLOW else 3000
            counts[name] = rng.multinomial(reads, shares)
            visit = pd.Timestamp("2021-02-01") + pd.Timedelta(days=5 * person + day)
            metadata[name] = {
                "subject": subject,
                "collection_date": f"{visit:%Y-%m-%d}",
                "sequencing_run": f"run{person % 2 + 1}",
                "CST": ["I", "II", "III"][usual],
                "pH": round(4 + 1.5 * mean[2] + rng.normal(0, 0.1), 1),
                ARM: ARMS[person % 4 // 2],
                "who": f"Fakename{chr(97 + person)} Testperson",
                "contact": f"fake{person}@example.org",
                "record": 14871740 + 13 * person,
                "born": f"1974-07-{person + 1:02}",
            }
    counts[STRAY] = [30, 0, 0, 0, 0, 2970]
    counts[BLANK] = [3, 2, 0, 0, 0, 9]
    metadata[BLANK] = {"role": "negative"}
    metadata["kept by fake@example.org"] = {"subject": ""}
    tables = (
        pd.DataFrame(counts, TAXA).T,
        pd.DataFrame.from_dict(metadata, "index", dtype=str).fillna(""),
    )
    names = dict(zip(counts, AWKWARD, strict=False))
    return [table.rename(index=names).rename_axis("sample") for table in tables]
