"""Input and output on a real S3 server on loopback."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import boto3
import pytest
from moto.server import ThreadedMotoServer

from evcoref.cluster import lock
from evcoref.cluster.output import Output
from evcoref.cluster.storage import locate
from evcoref.errors import EvcorefError
from tests.cluster.bench import TOY_ENVIRONMENT, Bench, bulky, read_output, record, text


@pytest.fixture(scope="module")
def endpoint():
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    yield "http://{}:{}".format(*server.get_host_and_port())
    server.stop()


@pytest.fixture
def bucket(endpoint, monkeypatch):
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "test")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "test")
    return boto3.resource("s3", endpoint_url=endpoint).create_bucket(Bucket=uuid4().hex)


def places(bucket, pattern="news"):
    return {"inputs": [f"s3://{bucket.name}/{pattern}"], "output": f"s3://{bucket.name}/news/out"}


def upload(bench, bucket, name, records):
    bucket.upload_file(str(bench.write(name, records)), f"news/{name}")


def download(bench, bucket):
    bench.output = bench.folder / uuid4().hex
    for stored in bucket.objects.filter(Prefix="news/out/"):
        if not stored.key.endswith("/"):
            path = bench.output / stored.key.removeprefix("news/out/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(stored.get()["Body"].read())


def test_a_run_on_its_own_ray_with_the_users_credentials_and_no_other_connection(tmp_path, bucket):
    bench, home, outside = Bench(tmp_path), tmp_path / "home", tmp_path / "outside.log"
    (home / ".aws").mkdir(parents=True)
    (home / ".aws/credentials").write_text(
        "[default]\naws_access_key_id = test\naws_secret_access_key = test\n"
    )
    dropped = ("RAY_", "AWS_ACCESS", "AWS_SECRET")
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(dropped)
    }
    environment |= TOY_ENVIRONMENT | {"HOME": str(home), "TEST_OUTSIDE_LOG": str(outside)}
    upload(bench, bucket, "a b+é.jsonl.gz", bulky(range(12)))
    bench.start("--workers", 1, environment=environment, **places(bucket))
    bench.finish()
    assert not outside.exists(), outside.read_text()
    assert [note["home"] for note in bench.control.notes("loaded")] == [str(home)]
    assert not (home / ".ray").exists()
    download(bench, bucket)
    bench.assert_like_a_fresh_run(inputs=places(bucket)["inputs"])


def test_reruns_globs_and_pruning(bench, bucket):
    for name in ("x/a.jsonl", "x/b.jsonl", "y/c.jsonl", "y/d.ndjson"):
        upload(bench, bucket, name, [record(name)])
    assert bench.run(**places(bucket, "news/*/*.jsonl")) == 0
    assert len(bench.computed) == 3
    bucket.Object("news/x/b.jsonl").delete()
    upload(bench, bucket, "x/a.jsonl", [record("x/a.jsonl"), record("new")])
    assert bench.run("--prune", **places(bucket)) == 0
    assert bench.computed == [text("new"), text("y/d.ndjson")]
    assert bench.run(**places(bucket, "news/y/c.jsonl")) == 0
    download(bench, bucket)
    assert bench.summary["files_read"] == 0
    bench.assert_like_a_fresh_run(inputs=places(bucket)["inputs"])


def test_keys_in_a_uri_are_not_stored(bench, bucket, endpoint):
    upload(bench, bucket, "a.jsonl", [record("a")])
    options = f"scheme=http&endpoint_override={endpoint.removeprefix('http://')}"
    assert bench.run(inputs=[f"s3://me:secret@{bucket.name}/news/a.jsonl?{options}"]) == 0
    assert [row["source"] for row in bench.rows()] == [f"s3://{bucket.name}/news/a.jsonl"]
    assert "secret" not in json.dumps([bench.summary, read_output(bench.output)])


def test_a_missing_bucket_is_one_line(bench, bucket, capsys):
    bench.write("a.jsonl", [record("a")])
    assert bench.run(output=f"s3://no-{bucket.name}/out") == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_a_live_lease_is_respected_and_a_dead_one_taken_over(bucket, monkeypatch):
    monkeypatch.setattr(lock, "HEARTBEAT_SECONDS", 0.1)
    dead, live, third = (Output(locate(f"s3://{bucket.name}/out"), name) for name in "abc")
    dead.ticket.write(b"1")
    with lock.locked(live):
        with pytest.raises(EvcorefError, match="no longer holds"):
            dead.mark_complete()
        monkeypatch.setattr(lock, "MISSED_BEATS", 600)
        with pytest.raises(EvcorefError, match="another run is writing"), lock.locked(third):
            pass
    assert live.live.files() == []


def test_of_two_runs_that_start_together_one_gets_the_lease(bucket, monkeypatch):
    monkeypatch.setattr(lock, "HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr(lock, "MISSED_BEATS", 600)
    refused = threading.Event()

    def run(name):
        try:
            with lock.locked(Output(locate(f"s3://{bucket.name}/out"), name)):
                return "ran" if refused.wait(60) else "ran, and the other was not refused"
        except EvcorefError:
            refused.set()
            return "refused"

    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(run, "ab")) == ["ran", "refused"]
