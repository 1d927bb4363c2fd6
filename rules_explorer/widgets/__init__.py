"""The ipywidgets: controls from inputs, the explorer, the live chart."""
