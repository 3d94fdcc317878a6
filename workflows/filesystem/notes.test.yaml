tests:
  - name: the index leaves out the note that is missing
    results: notes.results.yaml
    assert: "calls[-1].params.content == \"2 of 3 notes: ['All about oak.', 'All about ash.']\""
