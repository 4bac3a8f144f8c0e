"""Speed, calibration and quality, measured. `python -m benchmarks` rewrites docs/results.md."""
