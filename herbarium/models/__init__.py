from herbarium.models.area import Area, Outing, SearchMark, Vegetation
from herbarium.models.dose import Dose, SharedDose
from herbarium.models.herb import Environment, Herb, Kind

__all__ = ["Area", "Dose", "Environment", "Herb", "Kind", "Outing", "SearchMark", "SharedDose", "Vegetation"]
