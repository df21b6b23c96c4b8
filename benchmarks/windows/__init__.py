"""What `benchmarks/app.py` runs in windows of their own. Each prints its figures as JSON."""
