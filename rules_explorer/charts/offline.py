"""Altair's default renderer loads Vega from the internet. Ours comes with the package."""

from rules_explorer.charts import alt


def show_charts_offline() -> None:
    """Unless the user has picked a renderer."""
    if alt.renderers.active == "default":
        alt.renderers.enable("jupyter", offline=True)
