from herbarium.models.area import Area, Outing, SearchMark, Vegetation
from herbarium.models.dose import Dose, SharedDose
from herbarium.models.herb import Environment, Herb, Kind
from herbarium.models.map import FormerPicture, FormerPin, Map, MapPiece, Pin
from herbarium.models.whereabouts import Infection, Visit

__all__ = [
    "Area",
    "Dose",
    "Environment",
    "FormerPicture",
    "FormerPin",
    "Herb",
    "Infection",
    "Kind",
    "Map",
    "MapPiece",
    "Outing",
    "Pin",
    "SearchMark",
    "SharedDose",
    "Vegetation",
    "Visit",
]
