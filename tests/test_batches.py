"""The stage by itself. tests/jobs/test_resolve.py runs it in Ray Data."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evcoref import EvcorefError
from evcoref.batches import ResolveEvents

TEXT = "Police arrested two men after a bomb exploded in Lima."


@pytest.fixture(scope="module")
def stage():
    return ResolveEvents()


@pytest.mark.parametrize("batch_format", [dict, pd.DataFrame, pa.table])
def test_every_batch_format(stage, batch_format):
    table = stage(batch_format({"text": np.array([TEXT, None], object), "n": np.arange(2)}))
    assert table.column_names == ["text", "n", "events", "events_status", "events_error"]
    assert table["events_status"].to_pylist() == ["ok", "empty"]
    assert "arrest" in [event["lemma"] for event in table["events"][0].as_py()]


def test_the_new_columns_keep_their_types_where_there_is_nothing_in_them(stage):
    types = [stage(pa.table({"text": texts})).schema.types[1:] for texts in ([TEXT], [None], [])]
    assert types[0] == types[1] == types[2]


@pytest.mark.parametrize(
    ("columns", "advice"), [(["body"], "text_column"), (["text", "events"], "output_column")]
)
def test_a_wrong_column_says_what_to_set(stage, columns, advice):
    with pytest.raises(EvcorefError, match=advice):
        stage({name: [TEXT] for name in columns})
