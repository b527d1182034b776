"""What the chain network is told about a pair of triggers."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from evcoref.models.joint.word_network import rows

BUCKETS = 12
N_LIKENESSES = 5
N_RIVALRIES = 16


@dataclass(frozen=True)
class Shortlist:
    antecedents: Tensor  # texts x triggers x candidates

    def earlier(self, table: Tensor) -> Tensor:
        """The candidates' rows of a table that is texts x triggers x anything."""
        texts, triggers, _ = self.antecedents.shape
        starts = torch.arange(texts, device=table.device)[:, None, None] * triggers
        return rows(table.flatten(0, 1), self.antecedents + starts)

    def cells(self, square: Tensor) -> Tensor:
        """The candidates' cells of a table that is texts x triggers x triggers x anything."""
        texts, triggers, _ = self.antecedents.shape
        later = torch.arange(texts * triggers, device=square.device).reshape(texts, triggers, 1)
        return rows(square.flatten(0, 2), self.antecedents + later * triggers)


def bucket(count: Tensor) -> Tensor:
    """0, 1, 2, 3, then ever wider ranges."""
    return (2.2 * (count.clamp(min=0).float() + 1).log() + 0.01).long().clamp(max=BUCKETS - 1)


def distances(feed: dict[str, Tensor], shortlist: Shortlist) -> list[Tensor]:
    """One-hot: in triggers, in sentences and in words."""
    places = torch.arange(feed["real"].shape[1], device=feed["real"].device)
    sentences, words = (
        feed[name][..., None] - shortlist.earlier(feed[name]) for name in ("sentences", "triggers")
    )
    one_hot = feed["real"].new_ones(BUCKETS, BUCKETS).tril().triu()
    counts = places[:, None] - shortlist.antecedents, sentences, words // 2
    return [rows(one_hot, bucket(count)) for count in counts]


def likeness(feed: dict[str, Tensor]) -> Tensor:
    """Same stem, same prefix, same sentence, the words' cosine, and the stem's recurrence."""
    stem, prefix, sentence = (
        (feed[name][:, :, None] == feed[name][:, None]).to(feed["real"].dtype)
        * feed["real"][:, None]
        for name in ("stems", "prefixes", "sentences")
    )
    vectors = functional.normalize(feed["vectors"], dim=-1, eps=1e-4)
    between = (stem.tril(-1).sum(-1, keepdim=True) - stem.cumsum(-1)).clamp(0, 3) / 3
    return torch.stack([stem, prefix, sentence, vectors @ vectors.transpose(1, 2), between], -1)


def rivalry(
    draft: Tensor, alike: Tensor, chain: Tensor, real: Tensor, shortlist: Shortlist
) -> Tensor:
    """What the draft says of a pair's neighbours: rival links, shared partners, likely chains."""
    back = draft.sigmoid().tril(-1) * real[:, :, None]
    link = back + back.transpose(1, 2)
    size = link.sum(-1, keepdim=True)
    members = (link + torch.ones_like(link).tril().triu()) / (size + 1)
    stem, _, sentence, cosine, _ = alike.unbind(-1)

    def cells(square: Tensor) -> Tensor:
        return square.gather(-1, shortlist.antecedents)

    standing = torch.stack([back.amax(-1), back.amax(1), size[..., 0].log1p()], -1)
    reaches = [members @ stem, members @ cosine, link @ sentence - link]
    of_earlier = shortlist.earlier(standing)
    shared = [
        cells(link),
        cells(link @ link).log1p(),
        cells(members @ link @ members.transpose(1, 2)),
        cells(sentence @ link @ sentence - link).clamp(min=0).log1p(),  # the paper's cross-chain
    ]
    scalars = [
        of_earlier,
        torch.stack([cells(reach.transpose(1, 2)) for reach in reaches], -1),
        standing[:, :, None].expand_as(of_earlier),
        torch.stack([*map(cells, reaches), *shared], -1),
    ]
    chains = members @ chain
    return torch.cat(
        [torch.cat(scalars, -1) * 3, shortlist.earlier(chains) * chains[:, :, None]], -1
    )
