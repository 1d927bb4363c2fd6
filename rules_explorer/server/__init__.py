"""The lab, the app, and the user's working copy of the notebooks."""
