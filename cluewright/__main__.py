"""`python -m cluewright`."""

import sys

from cluewright.agent.cli import main

if __name__ == "__main__":
    sys.exit(main())
