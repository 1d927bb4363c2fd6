"""A chart that is embedded once, and then only has its data swapped."""

from typing import Any

import anywidget
import traitlets

from rules_explorer import vega
from rules_explorer.charts.chart import Chart
from rules_explorer.widgets.parts import static


class LiveChart(anywidget.AnyWidget):
    _esm = static("live_chart.js")

    spec = traitlets.Dict().tag(sync=True)
    content = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["rx-chart"])
        self.on_msg(self._send_vega)
        self.chart: Chart | None = None

    def show(self, chart: Chart | None) -> None:
        self.chart = chart
        with self.hold_sync():
            self.spec = chart.spec if chart else {}
            self.content = (
                {"data": chart.data, "legend": chart.legend, "description": chart.description}
                if chart
                else {}
            )

    def _send_vega(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self.send({"vega": True}, [vega.bundle()])
