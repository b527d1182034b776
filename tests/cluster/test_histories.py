"""Random histories of edits and of kills between any two writes."""

import random
from contextlib import suppress
from itertools import count

import pytest

from evcoref.cluster import groups, shards
from evcoref.cluster.output import Output
from evcoref.cluster.storage import Location
from tests.cluster.bench import record


class KilledError(Exception):
    pass


@pytest.fixture(autouse=True)
def _tiny_shards(monkeypatch):
    monkeypatch.setattr(shards, "SMALLEST_SHARD", 800)
    monkeypatch.setattr(groups, "LARGE_FILE_BYTES", 500)
    monkeypatch.setattr(groups, "MEAN_PACK_BYTES", 7_000)


def run_until_killed(bench, changes, *options, **places):
    """Allow so many changes to the output and no more. Says if the run got to its end."""
    made = count()

    def mortal(function):
        def call(*arguments):
            if next(made) >= changes:
                raise KilledError
            function(*arguments)

        return call

    with pytest.MonkeyPatch.context() as patch, suppress(KilledError):
        patch.setattr(Output, "_publish", mortal(Output._publish))
        patch.setattr(Location, "delete", mortal(Location.delete))
        bench.run(*options, **places)
        return True
    return False


def assert_consistent(bench):
    documents, events, mentions = map(bench.rows, ("documents", "events", "mentions"))
    keys = [row["doc_key"] for row in documents]
    assert len(set(keys)) == len(keys)
    assert sorted(row["doc_key"] for row in events) == sorted(keys * 2)
    assert sorted(row["doc_key"] for row in mentions) == sorted(keys * 3)
    models = {row["doc_key"]: row["model"] for row in documents}
    pairs = {(models[row["doc_key"]], row["confidence"]) for row in mentions}
    assert len(pairs) == len(set(models.values()))


def test_a_kill_at_each_write_of_an_edit_loses_nothing(bench):
    bench.write("a.jsonl", [record("gone")])
    bench.write("b.jsonl", map(record, range(4)))
    bench.run()
    (bench.archive / "a.jsonl").unlink()
    for changes in count():
        names = [f"new {changes}", *range(4)]
        bench.write("b.jsonl", map(record, names))
        ended = run_until_killed(bench, changes)
        if bench.is_complete:
            assert_consistent(bench)
        assert bench.run() == 0
        assert all("new" in computed for computed in bench.computed)
        assert bench.ids() == sorted(map(str, [*names, "gone"]))
        assert_consistent(bench)
        if ended:
            break
    assert changes > 10


@pytest.mark.parametrize("seed", range(6))
def test_any_history_ends_like_a_fresh_run(bench, seed):
    chance, fresh = random.Random(seed), count()
    files = {"z.jsonl": ["z"]}
    owed = {}  # by file: the ids that a finished run has stored and nothing has removed since
    bench.write("z.jsonl", [record("z")])
    for _ in range(12):
        name = chance.choice(["a", "b", "c", "d", "sub/e"]) + ".jsonl"
        if name in files and chance.random() < 0.4:
            del files[name]
            (bench.archive / name).unlink()
        else:
            ids = [each for each in files.get(name, []) if chance.random() < 0.8]
            for _ in range(chance.randrange(5)):
                ids.insert(chance.randint(0, len(ids)), str(next(fresh)))
            files[name] = ids
            owed[name] = owed.get(name, set()) & set(ids)
            bench.write(name, map(record, ids))
        if chance.random() < 0.25:
            bench.model = bench.control.model(confidence=chance.choice([0.25, 0.5]))
        given = chance.choice([list(files), [chance.choice(list(files))]])
        inputs = [bench.archive / each for each in given]
        if run_until_killed(bench, chance.randrange(25), inputs=inputs):
            owed.update({each: set(files[each]) for each in given})
        assert set().union(*owed.values()) <= set(bench.ids())
        if bench.is_complete:
            assert_consistent(bench)
    assert bench.run("--prune") == 0
    bench.assert_like_a_fresh_run()
