"""`evcoref run` on a cluster, with the same options:

ray job submit --working-dir . -- python jobs/resolve.py INPUT... --output DIR
"""

import sys

from evcoref.cli import main

if __name__ == "__main__":
    sys.exit(main(["run", *sys.argv[1:]]))
