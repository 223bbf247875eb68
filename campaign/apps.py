import pkgutil
from importlib import import_module

from django.apps import AppConfig, apps
from django.utils.module_loading import module_has_submodule


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        """Import every module of each app's `actions` package, which registers its actions."""
        for app in apps.get_app_configs():
            if module_has_submodule(app.module, "actions"):
                package = import_module(f"{app.name}.actions")
                for module in pkgutil.iter_modules(package.__path__):
                    import_module(f"{package.__name__}.{module.name}")
