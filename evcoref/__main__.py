import sys

from evcoref.cli import main

sys.exit(main())
