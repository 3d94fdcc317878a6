mode: OBJECT
active_object: Lid
object_count: 1
selected_verts: 0
dimensions: [0.4, 0.25, 0.1]
