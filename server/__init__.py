"""The web server around the dashboard: who may ask, what is cached, and the work that runs in the background."""
