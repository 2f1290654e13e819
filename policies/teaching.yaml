# How plans and the tutor's lessons are shaped. See docs/reference/plans.md and tutor.md beside it.
analogy_density: 0.5
socratic_ratio: 0.5
formalism: 0.5
retrieval_practice: 0.6
diagram_bias: 0.5
reflection_bias: 0.5
interdisciplinary_bias: 0.5
challenge_rate: 0.35
exercise_count: 4
