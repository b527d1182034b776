"""The decoder's settings, and `decoder.json`, the file that keeps them with a model."""

import json
import math
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from evcoref.errors import EvcorefError

FORMAT_VERSION = 1
TERMS = ("topic", "global_chains", "cross_chain", "distribution", "subevent")


@dataclass(frozen=True, kw_only=True)
class Weights:
    """The κ of equation 12, and a calibration of the scorer. The defaults are the basic ILP."""

    pairs: float = 1.0  # κ_B, which is also the temperature of the scores
    topic: float = 0.0  # κ_T
    global_chains: float = 0.0  # κ_G
    cross_chain: float = 0.0  # κ_C
    distribution: float = 0.0  # κ_D
    subevent: float = 0.0  # κ_S
    alpha: float = 0.3
    beta: float = 0.5

    bias: float = 0.0  # added to every pair's log-odds
    runner_up: float = 1.0  # what a pair counts for unless it is a mention's best antecedent
    distance_decay: float = 0.0  # such a pair is also divided by (1 + sentences apart) ** this

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            # The solver's reductions rely on rewards never being penalties.
            if not math.isfinite(value) or (value < 0 and name != "bias"):
                raise ValueError(f"the weight {name} cannot be {value}")

    def only(self, *terms: str) -> "Weights":
        return replace(self, **{term: 0.0 for term in TERMS if term not in terms})


PUBLISHED = Weights(topic=1.0, global_chains=0.5, cross_chain=0.5, distribution=2.5, subevent=10.0)
# With best antecedents alone the optimum is greedy linking: where a search sets out from.
LIKE_GREEDY = Weights(runner_up=0.0)


@dataclass(frozen=True, kw_only=True)
class DecoderSettings:
    weights: Weights = LIKE_GREEDY
    chains_a_mention: float = 0.75  # the spectral baseline's number of clusters


def read_decoder_settings(model_path: Path) -> DecoderSettings:
    """A model whose weights were never searched gets the defaults."""
    file = model_path / "decoder.json"
    if not file.exists():
        return DecoderSettings()
    try:
        stored = json.loads(file.read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise EvcorefError(f"{file} is from a newer release: upgrade evcoref")
        return DecoderSettings(
            weights=Weights(**stored["weights"]), chains_a_mention=stored["chains_a_mention"]
        )
    except (ValueError, KeyError, TypeError) as error:
        raise EvcorefError(f"{file} is damaged ({error}): restore it, or train again") from error


def write_decoder_settings(model_path: Path, settings: DecoderSettings) -> None:
    content = json.dumps({"format_version": FORMAT_VERSION, **asdict(settings)}, indent=1)
    (model_path / "decoder.json").write_text(content + "\n", encoding="utf-8")
