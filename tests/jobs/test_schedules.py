"""The cluster's description and the schedules, as far as they can be checked offline."""

import shlex
import subprocess
import sys
from pathlib import Path

import yaml

from evcoref.cli import _parser
from evcoref.cluster.connection import confined

ROOT = Path(__file__).parents[2]


def test_cluster_yaml_passes_rays_schema_and_takes_none_of_its_defaults():
    with confined():
        from ray.autoscaler._private.util import prepare_config, validate_config

    config = prepare_config(yaml.safe_load((ROOT / "cluster.yaml").read_text()))
    validate_config(config)
    nodes = config["available_node_types"]
    assert [node["resources"].get("GPU", 0) for node in nodes.values()] == [0, 0, 1]
    assert all({"ImageId", "IamInstanceProfile"} <= n["node_config"].keys() for n in nodes.values())
    assert config["max_workers"] == sum(node["max_workers"] for node in nodes.values())
    assert "--autoscaling-config" in config["head_start_ray_commands"][-1]
    for commands in (config["head_setup_commands"], config["worker_setup_commands"]):
        assert "~/evcoref" in " ".join(commands)
        assert "ray-wheels/latest" not in " ".join(commands)


def test_the_cron_line_runs_evcoref_and_speaks_only_of_a_failure(tmp_path):
    last = [
        line for line in (ROOT / "jobs/nightly.cron").read_text().splitlines() if line[:1] == "1"
    ]
    [command] = [line.split(maxsplit=5)[5] for line in last]
    (tmp_path / ".venv").symlink_to(sys.prefix)
    places = {"EVCOREF": tmp_path, "HOME": tmp_path, "ARCHIVE": "no archive", "OUTPUT": "out"}
    ran = subprocess.run(command, shell=True, env=places, cwd=tmp_path, capture_output=True)
    assert b"no input files at" in ran.stdout


def test_the_kuberay_schedule_holds_a_valid_command_and_the_images_ray():
    job = yaml.safe_load((ROOT / "jobs/nightly-kuberay.yaml").read_text())["spec"]["jobTemplate"]
    program, *words = shlex.split(job["entrypoint"])
    assert program == "evcoref"
    assert _parser(["run"]).parse_args(words).output.startswith("s3://")
    version = job["rayClusterSpec"]["rayVersion"]
    assert f"rayproject/ray:{version}-" in (ROOT / "jobs/Dockerfile").read_text()
