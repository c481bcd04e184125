"""What the launcher runs in the portable zip: fnexx, on a league outside the program's folder.

That folder can then be deleted or replaced, and the next one finds the league by itself.
"""

import os
from pathlib import Path

from platformdirs import user_documents_path

from fnexx.cli import main

if __name__ == "__main__":
    league = user_documents_path() / Path("fnexx-league", "seasons", "fnexx.db")
    os.environ.setdefault("FNEXX_DB", str(league))
    main()
