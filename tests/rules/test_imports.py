"""Modules that use each other's tables can be imported in any order."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("module", ["spells", "talent_names"])
def test_a_module_can_be_the_first_to_be_imported(module):
    subprocess.run([sys.executable, "-c", f"import rules.wfrp2e.{module}"], check=True)
