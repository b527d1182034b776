"""What `evcoref evaluate` does once its options are parsed."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evcoref.corpus import GoldDocument, read_corpus
from evcoref.decoding import load_decoder
from evcoref.decoding.baselines import same_lemma
from evcoref.decoding.weights import PUBLISHED, Weights, read_decoder_settings
from evcoref.errors import EvcorefError
from evcoref.evaluation.ablation import ablate, format_ablation
from evcoref.evaluation.analysed import analyse_corpus, as_tbf, score_decoder
from evcoref.evaluation.parsing import score_parses
from evcoref.evaluation.scoring import score_matched
from evcoref.evaluation.summary import format_summary, summarise
from evcoref.models import Model, load_model
from evcoref.models.folder import find_model
from evcoref.treebank import is_treebank, read_treebank


@dataclass(frozen=True)
class _Corpus:
    path: Path
    documents: Sequence[GoldDocument]
    gold_mentions: bool


def evaluate(options: Namespace) -> None:
    chosen = [(path, options.gold_mentions) for path in options.corpora if not is_treebank(path)]
    chosen += [(path, True) for path in options.with_gold_mentions]
    corpora = [_Corpus(path, read_corpus(path, options.sources), gold) for path, gold in chosen]
    treebanks = {path: read_treebank(path) for path in options.corpora if is_treebank(path)}
    folder = find_model(options.model)
    searched = read_decoder_settings(folder.path).weights
    weights = PUBLISHED if options.weights == "published" else searched
    model = load_model(folder, device=options.device, stanza=options.stanza)
    if options.lp:
        _export(corpora, model, weights, options)
        return
    for corpus in corpora:
        _check_labels(corpus, needs_mentions=options.ablation or corpus.gold_mentions)
    report = _score(corpora, model, folder.path, weights, options)
    for path, treebank in treebanks.items():
        scores = score_parses(model, treebank)
        report["corpora"].append({"corpus": str(path), "parses": scores})
        if not options.json:
            print(f"{path.name}: F1,", ", ".join(f"{name} {f1:.1f}" for name, f1 in scores.items()))
    if options.json:
        print(json.dumps(report, indent=1))


def _check_labels(corpus: _Corpus, *, needs_mentions: bool) -> None:
    if any(gold.mentions for gold in corpus.documents):
        return
    if needs_mentions or not any(gold.pronouns for gold in corpus.documents):
        raise EvcorefError(f"{corpus.path} has no labelled mentions: give an event corpus")


def _score(
    corpora: Sequence[_Corpus], model: Model, model_path: Path, weights: Weights, options: Namespace
) -> dict[str, Any]:
    decoder = load_decoder(model_path, options.decoder, weights=weights)
    report = {"model": options.model, "corpora": []}
    if not options.ablation:
        report = {"decoder": options.decoder, "weights": options.weights, **report}
    predictions: list[str] = []
    for corpus in corpora:
        matchings = analyse_corpus(model, corpus.documents, gold_mentions=corpus.gold_mentions)
        if options.ablation:
            result = {"systems": ablate(matchings, model_path)}
            table = format_ablation(result["systems"])
        else:
            clusterings = [decoder(matching.analysis) for matching in matchings]
            scores = score_matched(matchings, clusterings)
            result = summarise(scores, score_decoder(matchings, same_lemma))
            table = format_summary(result)
            predictions += map(as_tbf, matchings, clusterings) if options.tbf else ()
        about = {"documents": len(matchings), "gold_mentions": corpus.gold_mentions}
        report["corpora"].append({"corpus": str(corpus.path), **about, **result})
        if not options.json:
            print(_heading(corpus, options), table, sep="\n\n", end="\n\n", flush=True)
    if options.tbf:
        with _writing(options.tbf):
            options.tbf.write_text("".join(predictions), encoding="utf-8", errors="replace")
    return report


def _heading(corpus: _Corpus, options: Namespace) -> str:
    parts = [f"{len(corpus.documents):,} documents", f"model {options.model}"]
    parts.append("gold mentions" if corpus.gold_mentions else "from raw text")
    if not options.ablation:
        is_ilp = options.decoder == "ilp"
        parts.append(f"ILP with {options.weights} weights" if is_ilp else options.decoder)
    return f"{corpus.path.name}: {', '.join(parts)}"


def _export(corpora: Sequence[_Corpus], model: Model, weights: Weights, options: Namespace) -> None:
    from evcoref.decoding.written_out import write_out  # nothing else here needs PuLP

    for corpus in corpora:
        for gold in corpus.documents:
            if options.doc_id in (None, gold.id):
                [matching] = analyse_corpus(model, [gold], gold_mentions=corpus.gold_mentions)
                problem, _ = write_out(matching.analysis, weights)
                with _writing(options.lp):
                    problem.writeLP(str(options.lp))
                print(f"wrote {options.lp}: {len(matching.analysis.triggers.words)} mentions")
                return
    raise EvcorefError(f"no document has the id {options.doc_id!r} in these corpora")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise EvcorefError(f"cannot write {path}: {error.strerror}") from error
