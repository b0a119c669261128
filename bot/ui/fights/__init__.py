"""The attack card and the fight's tracker."""
