"""The jobs of compare.py. Each prints one table."""
