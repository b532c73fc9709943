"""`fedwarp scale`, which needs only Python, and `fedwarp report`, which needs matplotlib too."""
