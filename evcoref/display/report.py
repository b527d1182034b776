"""One page on a whole output."""

from dataclasses import dataclass

from evcoref.display.pages import render
from evcoref.display.stored import StoredOutput
from evcoref.display.summary import Summary, summarise
from evcoref.display.timeline import build_timeline
from evcoref.tables import Record

TOP_EVENTS = 12
MAX_SAMPLE_CHARACTERS = 30_000


@dataclass(frozen=True, kw_only=True)
class TopEvent:
    lemma: str
    type: str
    n_articles: int
    sample: Record | None


def report_html(output: StoredOutput) -> str:
    summary = summarise(output)
    return render(
        "report.html",
        name=output.root.uri.rpartition("/")[2],
        is_complete=output.is_complete,
        summary=summary,
        timeline=build_timeline(summary.daily),
        top_events=_top_events(output, summary),
    )


def _top_events(output: StoredOutput, summary: Summary) -> list[TopEvent]:
    top = []
    for (lemma, kind), count in summary.main_events.most_common(TOP_EVENTS):
        best = summary.samples[lemma, kind]
        record = output.record(best.shard, best.doc_key)
        sample = record if len(record.document.text) <= MAX_SAMPLE_CHARACTERS else None
        top.append(TopEvent(lemma=lemma, type=kind, n_articles=count, sample=sample))
    return top
