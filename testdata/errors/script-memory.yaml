syntax: js
steps:
  - {tool: t, params: {v: "{{ new ArrayBuffer(4e8).byteLength }}"}} ### script-limit `new ArrayBuffer…` 256 MB
