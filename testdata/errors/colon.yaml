steps:
  - tool: a
    description: Note: quote me                               ### syntax `:` put quotes
