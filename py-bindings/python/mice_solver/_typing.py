"""What Python 3.10 lacks, so that annotations can be evaluated without a dependency."""

import sys
from typing import TYPE_CHECKING, Any

__all__ = ["Unpack"]

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack
else:

    class Unpack:
        def __class_getitem__(cls, keywords: object) -> object:
            return Any
