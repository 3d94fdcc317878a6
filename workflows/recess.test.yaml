tests:
  - name: it opens the object and takes its top
    context: recess.context.yaml
    snapshot: true

  - name: it keeps to what the user has selected
    context: recess-editing.context.yaml
    assert: "calls[0].tool == 'mesh_inset'"
