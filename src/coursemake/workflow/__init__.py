"""What the Snakemake rules call: the survey of a course and the body of each rule."""
