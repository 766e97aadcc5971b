from .errors import CasepunctError as CasepunctError
from .errors import UnrestoredWarning as UnrestoredWarning
from .restoring.restorer import Restorer as Restorer
from .restoring.restorer import load as load
from .restoring.restorer import restore as restore
from .restoring.results import Restored as Restored
from .restoring.rows import Word as Word
from .restoring.stream import Stream as Stream
from .text.edits import strip as strip

__version__: str
