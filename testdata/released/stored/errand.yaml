defaults: {word: done}
steps:
  - {id: first, tool: count}
  - {id: second, tool: echo, params: {list: [1, 2.5, ü], after: $results.first}}
  - {tool: say, params: {text: $word}}
  - {tool: count}
  - {id: last, tool: echo, params: {kept: $results.second}}
