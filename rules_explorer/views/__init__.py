"""What the explorer shows, with no widget in it: a state goes in, a chart and HTML come out."""
