"""What the starters run: `tischrunde` from this folder, which needs no build and can be moved."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent))
    from tischrunde.cli import main

    main()
