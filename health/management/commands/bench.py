import json
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Time the main pages on throwaway campaigns, as multiples of a bare page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("keys", nargs="*", help="only these; with --load, one_table, crowd or fight")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            "--load", action="store_true", help="instead, many open tabs and 10 actions a second"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not (settings.ASSETS / "tests" / "bench").is_dir():
            raise CommandError("The benchmark comes with the source. In a checkout, use ./run bench.")
        bench = import_module("tests.bench.load" if options["load"] else "tests.bench.pages")
        known = list(bench.RUNS if options["load"] else bench.TARGETS)
        if unknown := [key for key in options["keys"] if key not in known]:
            raise CommandError(f"There is no key {unknown[0]}. Choose from {', '.join(known)}.")
        figures = bench.measure(options["keys"] or known)
        if options["json"]:
            self.stdout.write(json.dumps(figures))
            return
        for key, figure in figures.items():
            target = bench.TARGETS.get(key)
            verdict = "" if target is None else f"  target {target:<6}{'' if figure <= target else 'missed'}"
            self.stdout.write(f"{key:<24}{figure:>9}{verdict}".rstrip())
