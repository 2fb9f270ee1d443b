"""`python -m cutoffs`."""

import sys

from cutoffs.main import main

sys.exit(main())
