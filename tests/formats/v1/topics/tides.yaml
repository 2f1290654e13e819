format: 1
draft: false
claims:
  - text: Two tides a day make fourteen a week.
    equal: ["2*7", "14"]
  - text: The Moon raises the tides.
  - text: High water comes every six hours.
  - text: The wind makes the tides.
  - text: Lakes have tiny tides.
misconceptions:
  - belief: Spring tides come only in spring.
    correction:
      text: A spring tide is a tide with the widest range of the month.
      cite: {source: tides.md, quote: A spring tide is a tide with the widest range of the month.}
