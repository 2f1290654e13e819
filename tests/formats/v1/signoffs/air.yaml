format: 1
signoffs:
- claim: drafted-4061f7f8
  hash: 62a959a54247e1b1
  text: 'Warm is like a crowd: it''s a #1 rule at any busy station.'
  verdict: confirmed
  source: 'None: this is test data'
  by: a model, for this fixture
  date: '2026-12-29'
  scope: claim
