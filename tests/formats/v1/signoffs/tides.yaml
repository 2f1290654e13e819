format: 1
signoffs:
- claim: statement-4828125b
  hash: 5c1dfd5c0b5f349b
  text: The Moon raises the tides.
  verdict: confirmed
  source: 'None: this is test data'
  by: a model, for this fixture
  date: '2026-12-29'
  scope: claim
- claim: statement-ecfd8d4c
  hash: 831a9643b720710d
  text: High water comes every six hours.
  verdict: corrected
  correction: High water comes about every twelve hours.
  source: 'None: this is test data'
  by: a model, for this fixture
  date: '2026-12-29'
  scope: claim
- claim: statement-f280d0b7
  hash: 1cb3557eeb7e6c21
  text: The wind makes the tides.
  verdict: rejected
  by: a model, for this fixture
  date: '2026-12-29'
  scope: claim
