"""Reference tables: W2 beside icepool, a million rows, and what a second core gains."""

import hashlib
import subprocess
import sys
import tempfile
from collections import deque
from pathlib import Path

from validation.benchmarks.harness import Workload

W2 = {"set": "6-launch", "level": "1-9", "taken": "0-6", "shops": "1-100", "need": "1-9", "pivot": "need"}
MILLION = (
    "tft-shops --set 18 --level 1-11 --taken 0-8 --others-taken 0,10,20 --shops 1-75 --need 1-9 --pivot none"
)
SWEEP = "tft-shops --set 6-launch --level 1-9 --taken 0-6 --shops 1-100 --need 1-9"
PLANS = [Path("tests/b2/scenarios", f"{name}.json") for name in ("34-full-eco-game", "35-full-farm-game")]
BATCH = f"b2-run --plan {PLANS[0]} {PLANS[1]} --stall-factor 0-1:0.005 --eco 250-500:50"


def w2(keep):
    def side():
        import gmpy2  # noqa: F401

        from exactodds import reference

        reference.table("tft-shops", set="6-launch", level=1, cost=1, shops=1, need=1)  # imports

        def job():
            rows = reference.table("tft-shops", **W2).rows
            return [row[-9:] for row in deque(list(rows) if keep else rows, maxlen=100)]

        return job

    return side


def w2_icepool():
    from exactodds import tft
    from validation.benchmarks import tables_icepool

    rules = tft.Rules.load("6-launch")
    odds = [{cost: int(100 * p) for cost, p in rules.odds[level].items()} for level in range(1, 10)]
    return lambda: tables_icepool.grid(odds, rules.copies, rules.champions, 6, 100, 9)[-1]


def same_last_pass(rows, pairs):
    cells = [cell for row in rows for cell in row]
    exact = all(cell * total == weight for cell, (weight, total) in zip(cells, pairs, strict=True))
    return exact and float(rows[-1][2]) == 0.5536632303532976


def written(*arguments):
    """The lines and the digest of the CSV file that `exactodds table` writes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        subprocess.run([sys.executable, "-m", "exactodds", "table", *arguments, "--out", path], check=True)
        with path.open("rb") as file:
            lines = sum(1 for _ in file)
            file.seek(0)
            return lines, hashlib.file_digest(file, "sha256").hexdigest()


def command(line):
    return lambda: lambda: written(*line.split())


def on_dask(line):
    def side():
        from distributed import LocalCluster

        cluster = LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            silence_logs=50,
        )
        return lambda: written(*line.split(), "--scheduler", cluster.scheduler_address)

    return side


def shared_out(name, about, ours, line):
    return Workload(name, about, ours, command(line), peer_name="one process", wall_clock=True)


WORKLOADS = [
    Workload("W2", "189,000 cells, each read once", w2(False), w2_icepool, agree=same_last_pass, ratio=8),
    Workload("W2-kept", "The same, all held in a list", w2(True), w2_icepool, agree=same_last_pass, ratio=8),
    Workload(
        "table-million",
        "1,002,375 rows to a CSV file, whole process",
        command(MILLION),
        expected=1_002_376,
        agree=lambda answer, lines: answer[0] == lines,
        megabytes=300,
        wall_clock=True,
    ),
    shared_out("table-jobs", "W2 to a CSV file with --jobs 2", command(f"{SWEEP} --jobs 2"), SWEEP),
    shared_out("table-batch", "2,412 Bloons games with --jobs 2", command(f"{BATCH} --jobs 2"), BATCH),
    shared_out("table-dask", "The same on a running Dask cluster of two workers", on_dask(BATCH), BATCH),
]
