"""The phone page, for the app and for the site."""
