steps:
  - {tool: t, params: {a: [1], name: Leg_{i}}} ### syntax `{` put quotes around
