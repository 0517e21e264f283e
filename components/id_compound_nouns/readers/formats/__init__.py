"""One module for each format, named as `--input-format` names it.

Each has `SUFFIXES` and `read(path, options)`, which yields parts. One that reads a field or column
sets `HAS_FIELDS`. Slow libraries are imported in `read`, since every run imports these modules.
"""

import pkgutil
from importlib import import_module

FORMATS = {
    module.name: import_module(f".{module.name}", __name__)
    for module in pkgutil.iter_modules(__path__)
}
FORMAT_OF_SUFFIX = {suffix: name for name, module in FORMATS.items() for suffix in module.SUFFIXES}
