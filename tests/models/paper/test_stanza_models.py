"""Stanford's server is played by a local one that serves the compact models in its layout."""

import hashlib
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import stanza
from stanza.resources import common

from evcoref.errors import EvcorefError
from evcoref.models.paper.parser import Parser
from evcoref.models.paper.stanza_models import (
    COMPACT,
    PROCESSORS,
    load_pipeline,
    prepare_stanza,
    stanza_fingerprint,
)


def publish(root, url):
    english = {"lang_name": "English", "packages": {"default": dict.fromkeys(PROCESSORS, "small")}}
    for name in (*PROCESSORS, "pretrain"):
        (root / name).mkdir(parents=True)
        (root / name / "small.pt").symlink_to(COMPACT / f"{name}.pt")
        entry = {"md5": hashlib.md5((COMPACT / f"{name}.pt").read_bytes()).hexdigest()}
        if name in ("pos", "depparse", "constituency"):
            entry["dependencies"] = [{"model": "pretrain", "package": "small"}]
        english[name] = {"small": entry}
    listing = root / f"resources_{common.DEFAULT_RESOURCES_VERSION}.json"
    listing.write_text(json.dumps({"url": url + "/{filename}", "en": english}))


@pytest.fixture
def server(tmp_path, monkeypatch):
    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            self.server.asked.append(self.path)

    root = tmp_path / "served"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        server.asked, server.root = [], root
        url = f"http://127.0.0.1:{server.server_port}"
        publish(root, url)
        monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "downloaded"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(common, "DEFAULT_RESOURCES_URL", url)
        download = partial(stanza.download, resources_url=url, model_url="default")
        monkeypatch.setattr(stanza, "download", download)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_official_is_downloaded_once_and_then_needs_no_server(server, tmp_path):
    with ThreadPoolExecutor(3) as workers:
        assert set(workers.map(prepare_stanza, ["official"] * 3)) == {"official"}
    assert server.asked.count("/pos/small.pt") == 1
    server.asked.clear()
    assert Parser("official").parse("The men died.").lemmas == ["the", "man", "die", "."]
    assert stanza_fingerprint("official") == stanza_fingerprint(str(tmp_path / "downloaded"))
    assert server.asked == []


def test_a_broken_download_is_one_line_and_is_taken_up_again(server):
    file = server.root / "lemma" / "small.pt"
    file.rename(server.root / "aside")
    with pytest.raises(EvcorefError, match=r"^cannot download[^\n]*--stanza DIR$"):
        prepare_stanza("official")
    (server.root / "aside").rename(file)
    assert prepare_stanza("official") == "official"
    assert server.asked.count("/tokenize/small.pt") == 1


def test_a_server_that_is_down_is_one_line(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(EvcorefError, match=r"^cannot download[^\n]*ConnectionError"):
        prepare_stanza("official")


def test_a_folder_is_made_absolute_and_known_by_its_contents(tmp_path, monkeypatch):
    folder = shutil.copytree(COMPACT, tmp_path / "mine")
    monkeypatch.chdir(tmp_path)
    assert prepare_stanza("mine") == str(folder)
    assert stanza_fingerprint("mine") == stanza_fingerprint(None)

    (folder / "tokenize.pt").write_text("no model")
    assert stanza_fingerprint("mine") != stanza_fingerprint(None)
    with pytest.raises(EvcorefError, match=r"^cannot load the Stanza models[^\n]*$"):
        load_pipeline("mine", "cpu")

    (folder / "lemma.pt").unlink()
    with pytest.raises(EvcorefError, match=r"no Stanza model lemma\.pt"):
        prepare_stanza("mine")
