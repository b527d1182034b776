"""What a run has to do, from a listing of the input and the footers of the output."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from evcoref.cluster.groups import Group, pack
from evcoref.cluster.inputs import Input
from evcoref.cluster.listing import Source
from evcoref.cluster.output import Inventory, StoredShard


@dataclass(kw_only=True)
class Plan:
    n_files: int
    vanished: list[str]  # under this run's INPUT once, and no longer
    foreign: list[str]
    groups: list[Group] = field(default_factory=list)  # those that are not done
    reasons: dict[str, str] = field(default_factory=dict)  # why each input file will be read
    done: Counter[str] = field(default_factory=Counter)  # the other input's documents, by status
    obsolete: list[str] = field(default_factory=list)  # shards that nothing needs any more


def make_plan(inputs: Sequence[Input], inventory: Inventory, settings: str, *, prune: bool) -> Plan:
    """Files that only the output knows are planned like the rest, which is what keeps them."""
    present = {file.uri: file for each in inputs for file in each.files}
    remembered, holders = _remembered(inventory.shards)
    absent = remembered.keys() - present.keys()
    searches = [each for each in inputs if each.root]
    vanished = sorted(uri for uri in absent if any(each.would_list(uri) for each in searches))
    kept = [remembered[uri] for uri in absent.difference(vanished if prune else ())]
    plan = Plan(n_files=len(present), vanished=vanished, foreign=inventory.foreign)
    needed: set[str] = set()
    for sources in pack([*present.values(), *kept]):
        stored = {name: inventory.shards[name] for s in sources for name in holders.get(s.uri, ())}
        group = Group(sources=sources, stored=stored)
        if finished := _finished_shards(group, settings):
            needed.update(finished)
            for name in finished if any(source.location for source in sources) else ():
                plan.done.update(stored[name].footer.statuses)
            continue
        needed.update(stored)
        plan.groups.append(group)
        for source in (source for source in sources if source.location):
            shards = [stored[name] for name in holders.get(source.uri, ())]
            plan.reasons[source.uri] = _reason(source, remembered.get(source.uri), shards, settings)
    plan.obsolete = [*inventory.litter, *sorted(inventory.shards.keys() - needed)]
    return plan


def _remembered(
    shards: Mapping[str, StoredShard],
) -> tuple[dict[str, Source], dict[str, list[str]]]:
    """Each stored file as its latest seal saw it, and the shards that name it."""
    sources, holders = {}, defaultdict(list)
    for shard in sorted(shards.values(), key=lambda s: (bool(s.footer.shards), s.modified)):
        for uri, size in shard.footer.sources.items():
            sources[uri] = Source(uri, size, shard.footer.stamps.get(uri, ""))
            holders[uri].append(shard.footer.name)
    return sources, holders


def _finished_shards(group: Group, settings: str) -> list[str]:
    """The shards of a seal that fits the files as they are, if there is one and all are done."""
    uris = {source.uri for source in group.sources}
    present = [source for source in group.sources if source.location]
    for last in sorted(group.stored.values(), key=lambda shard: -shard.modified):
        stamps = last.footer.stamps
        if stamps.keys() != uris or not all(s.stamp and s.stamp == stamps[s.uri] for s in present):
            continue
        shards = [group.stored.get(name) for name in last.footer.shards]
        # Another model is no reason to redo files that this run was not given.
        if all(each and (each.is_done(settings) if present else each.whole) for each in shards):
            return last.footer.shards
    return []


def _reason(now: Source, then: Source | None, shards: Sequence[StoredShard], settings: str) -> str:
    if then is None:
        return "new"
    if then.stamp and then.stamp != now.stamp:
        return "changed"
    if any(shard.footer.settings != settings for shard in shards):
        return "model or settings changed"
    if not then.stamp:
        return "not read to its end by the last run"
    if any("failed" in shard.footer.statuses for shard in shards):
        return "failed documents to try again"
    return "its shards are incomplete, or shared with files that changed"
