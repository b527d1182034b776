"""The shipped model on a real cluster: `ray job submit`, and the stage for Ray Data."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import evcoref
from evcoref.batches import EVENTS_TYPE, ResolveEvents
from evcoref.cluster.connection import confined
from evcoref.models.folder import SHIPPED

ROOT = Path(__file__).parents[2]
TEXTS = [
    "A bomb exploded in Lima on Monday. Police arrested two men after the explosion.",
    "The company fired its chief executive, and shares fell.",
]


@pytest.fixture(scope="module")
def head():
    """One CPU, with the dashboard that takes jobs."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with confined(), pytest.MonkeyPatch.context() as patch:
        from ray.cluster_utils import Cluster

        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        options = {"num_cpus": 1, "object_store_memory": 2**27, "dashboard_port": port}
        cluster = Cluster(initialize_head=True, head_node_args=options)
        yield cluster
        cluster.shutdown()


def submit(head, folder, *words):
    command = ["job", "submit", "--address", f"http://{head.head_node.webui_url}"]
    command += ["--working-dir", ".", "--", "python", "jobs/resolve.py", *words]
    ray = Path(sys.executable).with_name("ray")
    return subprocess.run([ray, *command], cwd=folder, capture_output=True, text=True, timeout=600)


def test_ray_job_submit_with_the_input_and_the_model_in_the_working_directory(head, tmp_path):
    folder, output = tmp_path / "project", tmp_path / "out"
    shutil.copytree(SHIPPED / "joint", folder / "my-model")
    (folder / "jobs").mkdir()
    shutil.copy(ROOT / "jobs/resolve.py", folder / "jobs")
    (folder / "news.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in TEXTS))
    ran = submit(head, folder, "news.jsonl", "--model", "my-model", "--output", output)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    # The source does not name Ray's copy of the folder, so the next upload finds it again.
    assert duckdb.sql(
        f"""SELECT d.source, d.text, list(m.start_char ORDER BY m.start_char)
        FROM '{output}/documents/*.parquet' d JOIN '{output}/mentions/*.parquet' m USING (doc_key)
        GROUP BY ALL ORDER BY ALL"""
    ).fetchall() == [
        ("./news.jsonl", each.text, sorted(m.start_char for e in each.events for m in e.mentions))
        for each in evcoref.load().pipe(TEXTS)
    ]
    refused = submit(head, folder, "news.jsonl", "--output", "out")
    assert refused.returncode != 0
    assert "which Ray deletes" in refused.stdout


def test_the_stage_for_ray_data(head):
    import ray

    rows = [{"n": n, "body": text} for n, text in enumerate([*TEXTS, None])]
    with ray.init(head.address, log_to_driver=False):
        resolved = ray.data.from_items(rows, override_num_blocks=1).map_batches(
            ResolveEvents,
            fn_constructor_kwargs={"text_column": "body"},
            batch_format="pyarrow",
            batch_size=2,
            num_cpus=1,
            compute=ray.data.ActorPoolStrategy(size=1),
        )
        [table] = resolved.iter_batches(batch_size=3, batch_format="pyarrow")
    assert table["events"].type == EVENTS_TYPE
    assert table["events_status"].to_pylist() == ["ok", "ok", "empty"]
    for row in table.to_pylist()[:2]:
        mentions = [mention for event in row["events"] for mention in event["mentions"]]
        assert mentions
        assert all(row["body"][m["start_char"] : m["end_char"]] == m["text"] for m in mentions)
