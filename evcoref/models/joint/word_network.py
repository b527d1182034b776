"""The encoder and the heads that work word by word: tags, dependencies and triggers."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from evcoref.models.joint.words import N_SHAPES

ARC_WIDTH = 192
LABEL_WIDTH = 128
SENTENCE_WIDTH = 128
TOPIC_WIDTH = 48
ARGUMENT_WIDTH = 128
LIKELY_HEADS = 3
_FARTHEST_ARC = 15
_N_DISTANCES = 2 * _FARTHEST_ARC + 1
_NEVER = -1e4


def state_width(hidden: int) -> int:
    """A word's state ends with its sentence's vector, then its vector as an argument."""
    return hidden + SENTENCE_WIDTH + ARGUMENT_WIDTH


class WordScores(NamedTuple):
    """One row a word; `arcs` and `label_sides` keep the windows' shape."""

    states: Tensor
    topics: Tensor
    tags: Tensor
    triggers: Tensor
    arcs: Tensor
    label_sides: Tensor


class WordNetwork(nn.Module):
    """Dependencies are scored as in Dozat & Manning 2017, and a root is its own head."""

    def __init__(self, encoder: Any, n_tags: int, n_relations: int) -> None:
        super().__init__()
        hidden, width = encoder.config.hidden_size, encoder.get_input_embeddings().embedding_dim
        encoder.set_input_embeddings(nn.Embedding(1, width))  # the frozen table is stored apart
        encoder.pooler = None
        self.encoder = encoder
        self.shapes = nn.Embedding(N_SHAPES, width, _weight=torch.zeros(N_SHAPES, width))
        self.dropout = nn.Dropout(0.125)
        self.tags = nn.Linear(hidden, n_tags)
        self.trigger = nn.Sequential(nn.Linear(hidden, 128), nn.GELU(), nn.Linear(128, 1))
        self.arc_sides = nn.Sequential(nn.Linear(hidden, 2 * ARC_WIDTH), nn.GELU())
        self.arc_query = nn.Linear(ARC_WIDTH, ARC_WIDTH + _N_DISTANCES)
        self.label_sides = nn.Linear(hidden, 2 * LABEL_WIDTH)
        self.label = nn.Linear(2 * LABEL_WIDTH, n_relations)
        self.sentence = nn.Linear(hidden, SENTENCE_WIDTH)
        self.topic = nn.Linear(SENTENCE_WIDTH, TOPIC_WIDTH)
        self.argument = nn.Linear(hidden, ARGUMENT_WIDTH)
        self.argument_spelling = nn.Linear(width, ARGUMENT_WIDTH, bias=False)

    def score(
        self,
        vectors: Tensor,
        shapes: Tensor,
        sentences: Tensor,
        real_words: Tensor,
        attended: Tensor | None = None,
    ) -> WordScores:
        inputs = vectors + self.shapes(shapes)
        words = self.dropout(
            self.encoder(inputs_embeds=inputs, attention_mask=attended)[0][:, 1:-1]
        )
        together = sentences[:, :, None] == sentences[:, None, :]
        shares = together.to(words.dtype)
        sentence = (shares / shares.sum(-1, keepdim=True)) @ self.sentence(words)
        spelling = functional.normalize(vectors[:, 1:-1], dim=-1) * 20
        argument = self.argument(words) + self.argument_spelling(spelling)
        states = torch.cat([words, sentence, argument], -1)
        topics = functional.normalize(self.topic(sentence), dim=-1)
        by_word = states, topics, self.tags(words), self.trigger(words)[..., 0] - 2
        flat = [rows(scores.flatten(0, 1), real_words) for scores in by_word]
        arcs = self._arcs(words).masked_fill(~together, _NEVER)
        return WordScores(flat[0], flat[1], flat[2], flat[3], arcs, self.label_sides(words))

    def _arcs(self, words: Tensor) -> Tensor:
        dependent, head = self.dropout(self.arc_sides(words)).split(ARC_WIDTH, -1)
        query, by_distance = self.arc_query(dependent).split([ARC_WIDTH, _N_DISTANCES], -1)
        places = torch.arange(words.shape[1], device=words.device)
        distance = (places - places[:, None]).clamp(-_FARTHEST_ARC, _FARTHEST_ARC) + _FARTHEST_ARC
        affinity = query @ head.transpose(1, 2) / 4
        return affinity + by_distance.gather(-1, distance.expand_as(affinity))

    def relations(self, label_sides: Tensor, heads: Tensor) -> Tensor:
        """Scores of each relation to `heads`, which is windows x words x alternatives."""
        dependent, head = label_sides.split(LABEL_WIDTH, -1)
        row_starts = torch.arange(heads.shape[0], device=heads.device) * heads.shape[1]
        head = rows(head.flatten(0, 1), heads + row_starts[:, None, None])
        dependent = dependent[:, :, None]
        return self.label(torch.cat([functional.gelu(dependent + head), dependent * head], -1))

    def forward(self, **feed: Tensor) -> tuple[Tensor, ...]:
        scores = self.score(**feed)
        # Padding keeps the choice of several heads possible in a window of one word.
        arcs = functional.pad(scores.arcs.float(), (0, LIKELY_HEADS), value=_NEVER)
        odds, heads = arcs.softmax(-1).topk(LIKELY_HEADS)
        places = torch.arange(heads.shape[1], device=heads.device)[:, None]
        heads = torch.where(odds > 0, heads, places)
        relations = self.relations(scores.label_sides, heads).argmax(-1)
        parse = [
            rows(x.flatten(0, 1), feed["real_words"]) for x in (heads - places, odds, relations)
        ]
        triggers = scores.triggers.float().sigmoid()
        return scores.states.half(), scores.topics.float(), scores.tags.argmax(-1), triggers, *parse


def rows(table: Tensor, indices: Tensor) -> Tensor:
    """`table[indices]`, with a much quicker gradient on a CPU."""
    picked = table.index_select(0, indices.flatten())
    return picked.reshape(*indices.shape, *table.shape[1:])
