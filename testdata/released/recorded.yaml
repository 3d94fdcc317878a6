# recorded.results.json is what "wfc run --record" wrote for this file.
steps:
  - {tool: count, id: counts, loop: {range: "1..2"}}
  - {tool: echo, id: twice, params: {so_far: $results.counts}}
  - {tool: echo, id: twice, params: {before: $results.twice}}
  - {tool: say, id: broken, params: {text: fail}, on_failure: skip}
  - {tool: echo, id: blocked, depends_on: broken, params: {v: $results.broken.nope}}
  - {tool: echo, params: {why: $results.broken.error, last: $results.twice}}
