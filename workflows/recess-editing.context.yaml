mode: EDIT
active_object: Lid
selected_verts: 4
dimensions: [0.4, 0.25, 0.1]
