"""`python -m coursemake.cli`, by which the shell runs other commands."""

from coursemake.cli.main import main

main()
