import pyarrow as pa
import pytest

from evcoref.cluster.footer import Footer
from evcoref.cluster.lock import locked
from evcoref.cluster.output import Output
from evcoref.cluster.storage import locate
from evcoref.errors import EvcorefError
from evcoref.tables import SCHEMAS


def test_the_lock_is_exclusive_and_a_dead_runs_workers_can_change_nothing(tmp_path):
    dead, live, third = (Output(locate(str(tmp_path)), name) for name in ("dead", "live", "third"))
    (tmp_path / "_runs/live").mkdir(parents=True)
    dead.ticket.write(b"")
    (dead.live / "half-written.tmp").write(b"PAR1")
    footer = Footer(name="x", settings="", sources={}, statuses={}, stamps={}, shards=[])
    with locked(live):
        with pytest.raises(EvcorefError, match="another run is writing"), locked(third):
            pass
        assert [info.base_name for info in live.live.files()] == ["live"]
        with pytest.raises(EvcorefError, match="no longer holds"):
            dead.write(dict.fromkeys(SCHEMAS, pa.table({"x": [1]})), footer)
        with pytest.raises(EvcorefError, match="no longer holds"):
            dead.delete("x")
    with locked(third):
        assert not list(tmp_path.rglob("*.parquet"))
