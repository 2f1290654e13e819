"""`coursemake watch`: rebuild on a save, and reload the browser."""
