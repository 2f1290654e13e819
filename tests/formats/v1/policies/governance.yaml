format: 1
budget: {turns: 12}
