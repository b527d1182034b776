"""The one hash behind keys, names and fingerprints. Changing it changes the stored format."""

import hashlib
import json


def digest(*values: object, length: int = 16) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()[:length]


def content_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
