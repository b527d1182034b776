"""A dictionary that spills to disk, so that a file of any length is read in the same memory."""

import sqlite3


class ScratchMap:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # a temporary file, gone with its process
        self._database.execute("CREATE TABLE map (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID")

    def get(self, key: str) -> str | None:
        row = self._database.execute("SELECT value FROM map WHERE key = ?", (key,)).fetchone()
        return row and row[0]

    def __setitem__(self, key: str, value: str) -> None:
        self._database.execute("REPLACE INTO map VALUES (?, ?)", (key, value))

    def close(self) -> None:
        self._database.close()
