"""The explorer's tabs. Each turns a scene into a chart and HTML."""
