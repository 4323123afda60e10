"""How each game is drawn: a scene here, and a folder of templates under the game's key."""

from api.pages.games.mandarin import MandarinScene
from api.pages.games.ocanto import OcantoScene
from api.pages.games.quella_volta import QuellaVoltaScene
from api.pages.games.scene import Scene

SCENES: dict[str, type[Scene]] = {"ocanto": OcantoScene, "quella_volta": QuellaVoltaScene, "mandarin": MandarinScene}
