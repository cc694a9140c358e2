"""Like the kernel generators, this needs its modules in the processes that it starts."""

import subprocess
import sys

subprocess.run([sys.executable, "-c", "import joblib, msgpack, yaml"], check=True)
