"""Run Stanza's six trainers, each for a set time, and keep each one's best checkpoint."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import torch

from evcoref.errors import EvcorefError

_UD = "--train_file train.conllu --eval_file dev.conllu"
_SMALL = """--lang en --wordvec_pretrain_file pretrain.pt --transformed_dim 64 --char_hidden_dim 64
    --char_emb_dim 32 --word_emb_dim 32 --tag_emb_dim 32 --dropout 0.15 --word_dropout 0.1"""
_LABEL = (
    "stanza.utils.datasets.prepare_tokenizer_data {0}.txt {0}.conllu -o ./{0}.lab -m ./{0}.mwt.json"
)
PREPARATIONS = (
    _LABEL.format("train"),
    _LABEL.format("dev"),
    "stanza.utils.datasets.contract_mwt dev.conllu dev.in.conllu",
)
# Minutes, and the module with its arguments.
TRAINERS = {
    "tokenize": (4, """stanza.models.tokenizer --lang en --txt_file train.txt --label_file train.lab
        --dev_txt_file dev.txt --dev_label_file dev.lab --dev_conll_gold dev.conllu
        --mwt_json_file dev.mwt.json --conll_file t.conllu --eval_steps 500"""),
    "mwt": (1, """stanza.models.mwt_expander --lang en --train_file train.conllu
        --eval_file dev.in.conllu --gold_file dev.conllu --output_file w.conllu --num_epoch 5"""),
    "pos": (10, f"""stanza.models.tagger {_UD} {_SMALL} --hidden_dim 128 --deep_biaff_hidden_dim 64
        --composite_deep_biaff_hidden_dim 24 --batch_size 64 --eval_interval 300
        --fix_eval_interval"""),
    "lemma": (5, f"""stanza.models.lemmatizer {_UD} --output_file l.conllu --num_epoch 3
        --batch_size 128 --hidden_dim 96 --lr 0.004 --dropout 0.2 --emb_dropout 0.1"""),
    "depparse": (20, f"""stanza.models.parser {_UD} {_SMALL} --no_char --hidden_dim 160
        --num_layers 2 --deep_biaff_hidden_dim 96 --optim adam --lr 0.003 --beta2 0.95
        --no_second_optim --batch_size 1200 --eval_interval 300 --no_checkpoint"""),
    "constituency": (22, """evcoref.training.stanza.constituency --lang en --train_file train.ptb
        --eval_file dev.ptb --wordvec_pretrain_file pretrain.pt --no_retag --no_multistage
        --no_checkpoint --hidden_size 128 --delta_embedding_dim 32 --optim adamw
        --learning_rate 0.002 --learning_weight_decay 0.01 --epoch_size 4000
        --no_check_valid_states --no_strict_check_constituents"""),
}  # fmt: skip


def train_processors(work: Path, time_scale: float) -> None:
    for command in PREPARATIONS:
        _run(work, "preparation", command, seconds=None)
    for name, (minutes, command) in TRAINERS.items():
        print(f"training {name} for up to {minutes * time_scale:g} minutes", flush=True)
        saving = f"--shorthand en_compact --save_dir checkpoints --save_name {name}.pt"
        _run(work, name, f"{command} {saving}", seconds=60 * minutes * time_scale)
        if not (work / "checkpoints" / f"{name}.pt").exists():
            raise EvcorefError(f"{name} saved no checkpoint in time: raise --time-scale")


def export(work: Path, output: Path) -> None:
    """With half-precision weights, in the layout that `--stanza DIR` reads."""
    for name in TRAINERS:
        checkpoint = torch.load(work / "checkpoints" / f"{name}.pt", "cpu", weights_only=True)
        stored = checkpoint.get("params", checkpoint)
        stored["model"] = {
            key: value.half() if value.is_floating_point() else value
            for key, value in stored["model"].items()
        }
        if name == "constituency":  # trained on the trees' own Penn tags, so it must be fed XPOS
            stored["config"].update(retag_package="default", retag_method="xpos")
        torch.save(checkpoint, output / f"{name}.pt")
    shutil.copyfile(work / "pretrain.pt", output / "pretrain.pt")


def _run(work: Path, name: str, command: str, seconds: float | None) -> None:
    log = work / f"{name}.log"
    with log.open("w") as stream, suppress(subprocess.TimeoutExpired):
        finished = subprocess.run(
            [sys.executable, "-m", *command.split()],
            cwd=work,
            env=os.environ | {"STANZA_RESOURCES_DIR": str(work.absolute() / "resources")},
            stdout=stream,
            stderr=subprocess.STDOUT,
            timeout=seconds,
        )
        if finished.returncode:
            raise EvcorefError(f"Stanza's {name} step failed: see {log}")
