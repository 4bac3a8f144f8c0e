"""The panels of the dashboard: data in, Dash components out."""
