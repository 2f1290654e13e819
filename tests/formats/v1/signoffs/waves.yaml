format: 1
signoffs:
- claim: notes
  hash: 7075b2aff9cb38d3
  text: 'Waves


    A wave is a disturbance that carries energy through water.


    A crest is the highest point of a wave.'
  verdict: confirmed
  source: 'None: this is test data'
  by: a model, for this fixture
  date: '2026-12-29'
  scope: topic
- claim: term-wave
  hash: dd31e8c77b06c7cc
  text: A wave is a disturbance that carries energy through water.
  verdict: confirmed
  source: 'None: this is test data'
  by: a model, for this fixture
  date: '2026-12-29'
  scope: topic
- claim: term-crest
  hash: ee17789958a28db3
  text: A crest is the highest point of a wave.
  verdict: confirmed
  source: 'None: this is test data'
  by: a model, for this fixture
  date: '2026-12-29'
  scope: topic
