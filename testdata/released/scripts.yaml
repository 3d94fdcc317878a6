syntax: js
missing: "?"
defaults: {files: [leg.obj, top.stl, rail.obj], words: [constructor, oak, oak]}
parameters:
  meshes: {computed: "files.filter(f => f.endsWith('.obj'))"}
steps:
  - tool: import_obj
    loop: {values: "{{ meshes }}"}
    condition: "!item.startsWith('_')"
    params: {filepath: "parts/{{ item }}", scale: "{{ 1 / loop.iteration }}", absent: "{{ inputs.nope }}"}
  - tool: show
    params:
      random: "{{ [Math.random(), Math.random()] }}"
      date: "{{ new Date().toISOString() }}"
      braces: "{{ '{{' }} {single} $dollar"
      seen: "{{ words.reduce((seen, word) => { seen[word] = true; return seen }, {}) }}"
      error: "{{ (() => { const e = new Error('x'); e.name = 'Own'; return String(e) })() }}"
      method: "{{ (() => { const xs = [1]; xs.join = () => 'own'; return String(xs) })() }}"
      class: "{{ new (class extends Map { size2() { return this.size * 2 } })([[1, 2]]).size2() }}"
