from types import SimpleNamespace

from evcoref.cluster import progress
from evcoref.cluster.usage import Usage


def test_the_time_left_counts_the_unread_input_once_even_if_a_group_is_read_again(monkeypatch):
    clock = iter([100, 110])
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    counts = progress.Progress(total_bytes=1_000)
    assert counts.line() == "waiting for the first worker"
    counts.worker_ready("node", 0, Usage())
    group = SimpleNamespace(name="a")
    for pieces in ([list(range(50))], []):
        order = SimpleNamespace(n_documents=50, pieces=pieces, bytes_read=100, usage=Usage())
        counts.shard_read(group, order)
    counts.piece_done(20, 7_000, Usage())
    assert counts.line() == "20 of about 500 documents, 2.0 a second, 0:04:00 left"
