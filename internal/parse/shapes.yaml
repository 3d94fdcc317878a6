# The shapes: the parts that every file of edition 2 has. They are written like any other part, with three differences.
#   - A message about one points at its caller: at the first argument that the text at fault names.
#   - A failed assert gives up the rest of the shape. A computed parameter is the shape's own, and must never fail.
#   - A step that edits a mesh must stand under a condition which is false unless the caller gives a parameter that it reads.
#     A workflow of plain boxes is then known to need no model of the scene.
# The studio starts a new step with x-example, and editors offer the words under semantic_hints.
wfc: 2
parts:
  box:
    description: A box.
    x-example: {name: Box, size: [200mm, 200mm, 200mm]}
    parameters:
      name: &name {type: string, description: The name of the object.}
      size: {type: list, description: "Its lengths along X, Y and Z."}
      anchor: &anchor
        default: null
        semantic_hints: [bottom, center, top, corner]
        description: "The point of its bounds that is at the origin: bottom (the default), center, top, corner, or three numbers from -1 to 1."
      bevel: &bevel {default: 0mm, range: [0, .inf], description: The width by which every edge is rounded.}
      bevel_segments: &bevel_segments {type: int, default: 3, range: [1, 1000], description: The number of strips in a bevel.}
      material: &material {type: string, default: "", description: The name of a material that exists.}
      side: &side >-
        =[0, 0, -1] if anchor in [null, 'bottom'] else [0, 0, 0] if anchor == 'center' else [0, 0, 1] if anchor == 'top'
        else [-1, -1, -1] if anchor == 'corner' else anchor
    steps:
      - &check_name {assert: name, message: the name is empty}
      - {assert: len(size) == 3, message: "size must be three lengths, not {size}"}
      - {assert: min(size) > 0, message: "each length of size must be above 0, not {min(size) * 1000:g}mm"}
      - &check_anchor
        assert: anchor != str(anchor) and (anchor == null or len(anchor) == 3 and min(anchor) >= -1 and max(anchor) <= 1)
          or anchor in ['bottom', 'center', 'top', 'corner']
        message: anchor must be bottom, center, top, corner or three numbers from -1 to 1, not {anchor}
      - tool: modeling_create_primitive
        params:
          primitive_type: CUBE
          name: =name
          size: 1
          location: =[-side.x * size.x / 2, -side.y * size.y / 2, -side.z * size.z / 2]
      - condition: bevel > 0
        steps:
          - assert: 2 * bevel < min(size)
            message: bevel must be less than half the smallest size, which is {min(size) * 1000:g}mm
          # A bevel is as wide as it says only if the mesh is scaled, and not the object.
          - {tool: mesh_transform_selected, params: {scale: =size}}
          - &add_bevel
            tool: modeling_add_modifier
            params:
              name: =name
              modifier_type: BEVEL
              # The angle is just above that between two sides of a cylinder.
              properties: {name: wfc_bevel, width: =bevel, segments: =bevel_segments, angle_limit: 0.2}
          - &apply_bevel {tool: modeling_apply_modifier, params: {name: =name, modifier_name: wfc_bevel}}
      - {tool: modeling_transform_object, params: {name: =name, scale: =size}, condition: bevel == 0}
      - &paint {tool: material_assign, params: {object_name: =name, material_name: =material}, condition: material != ''}

  cylinder:
    description: A cylinder along Z. It may taper, or be a cone.
    x-example: {name: Cylinder, radius: 100mm, height: 200mm}
    parameters:
      name: *name
      radius: {type: length, description: The radius at the bottom.}
      height: {type: length, description: Its length along Z.}
      top_radius: {default: null, description: "The radius at the top: by default the same, and 0 for a cone."}
      anchor: *anchor
      bevel: *bevel
      bevel_segments: *bevel_segments
      material: *material
      side: *side
    steps:
      - *check_name
      - &check_radius {assert: radius > 0, message: "radius must be above 0, not {radius * 1000:g}mm"}
      - {assert: height > 0, message: "height must be above 0, not {height * 1000:g}mm"}
      - {assert: top_radius == null or top_radius >= 0, message: "top_radius must be 0 or more, not {top_radius * 1000:g}mm"}
      - *check_anchor
      - let: {widest: "=radius if top_radius == null else max(radius, top_radius)"}
        tool: modeling_create_primitive
        params:
          primitive_type: "='CONE' if top_radius == 0 else 'CYLINDER'"
          name: =name
          radius: =radius
          size: =height
          location: [=-side.x * widest, =-side.y * widest, =-side.z * height / 2]
      - condition: top_radius != null
        steps:
          - condition: top_radius > 0 and top_radius != radius
            steps:
              - tool: mesh_select_targeted
                params: {action: by_location, axis: Z, min_coord: =height / 4, max_coord: =height}
              - {tool: mesh_transform_selected, params: {scale: [=top_radius / radius, =top_radius / radius, 1]}}
              - &select_all {tool: mesh_select, params: {action: all}}
              - &leave_edit_mode {tool: scene_set_mode, params: {mode: OBJECT}}
      - condition: bevel > 0
        steps:
          - assert: 2 * bevel < height and bevel < radius and (not top_radius or bevel < top_radius)
            message: bevel must be less than each radius, and than half the height
          - *add_bevel
          - *apply_bevel
      - *paint

  sphere:
    description: A sphere.
    x-example: {name: Sphere, radius: 100mm}
    parameters:
      name: *name
      radius: &radius {type: length, description: The radius.}
      anchor: *anchor
      material: *material
      side: *side
    steps:
      - *check_name
      - *check_radius
      - *check_anchor
      - tool: modeling_create_primitive
        params: {primitive_type: SPHERE, name: =name, radius: =radius, location: [=-side.x * radius, =-side.y * radius, =-side.z * radius]}
      - *paint

  rod:
    description: A cylinder between two points.
    x-example: {name: Rod, start: [0, 0, 0], end: [200mm, 0, 200mm], radius: 10mm}
    parameters:
      name: *name
      start: {type: list, description: The middle of one end.}
      end: {type: list, description: The middle of the other.}
      radius: *radius
      material: *material
    steps:
      - *check_name
      - {assert: "len(start) == 3", message: "start must be a point, [x, y, z], not {start}"}
      - {assert: "len(end) == 3", message: "end must be a point, [x, y, z], not {end}"}
      - {assert: end != start, message: "end is the same point as start, so the rod has no length"}
      - *check_radius
      - let: {dx: =end.x - start.x, dy: =end.y - start.y, dz: =end.z - start.z}
        tool: modeling_create_primitive
        params:
          primitive_type: CYLINDER
          name: =name
          radius: =radius
          size: =hypot(dx, dy, dz)
          location: [=(start.x + end.x) / 2, =(start.y + end.y) / 2, =(start.z + end.z) / 2]
          rotation: [0, "=atan2(hypot(dx, dy), dz)", "=atan2(dy + 0, dx + 0)"] # adding 0 takes the sign from -0
      - *paint

  lathe:
    description: A solid about Z, such as a vase with its hollow.
    x-example: {name: Lathe, profile: [[60mm, 0], [100mm, 80mm], [40mm, 200mm]]}
    parameters:
      name: *name
      profile:
        type: list
        description: "Its outline, as a list of [radius, z] in either direction. Both ends are closed to the axis, and only an end may have radius 0."
      material: *material
    steps:
      - *check_name
      - assert: len(profile) >= 2 and all(len(p) == 2 for p in profile)
        message: profile must be a list of two or more points, each [radius, z]
      - assert: all(profile[i][0] > 0 for i in range(1, len(profile) - 1)) and profile[0][0] >= 0 and profile[-1][0] >= 0
        message: each radius of profile must be above 0, but that of an end may be 0
      - let:
          last: =len(profile) - 1
          # This has the sign of the volume. It is below 0 if the faces would look inwards.
          swept: >-
            =sum((profile[i][0] ** 2 + profile[i][0] * profile[i + 1][0] + profile[i + 1][0] ** 2) * (profile[i + 1][1] - profile[i][1])
            for i in range(last))
          ordered: =[profile[i if swept > 0 else last - i] for i in range(last + 1)]
          # A flat end needs no point on the axis, and a point that is written twice would make faces without an area.
          points: >-
            =[ordered[i] for i in range(last + 1) if (i == 0 or ordered[i] != ordered[i - 1])
            and (ordered[i][0] > 0 or ordered[i][1] != ordered[1 if i == 0 else i - 1][1])]
        steps:
          - {assert: profile and abs(swept) > 1e-18, message: this profile encloses nothing}
          - let:
              first: =points[0][0] if points[0][0] > 0 else points[1][0]
              height: =max(p[1] for p in points) - min(p[1] for p in points)
            steps:
              # The bottom of a cylinder is the first ring. Its top goes to the second, and is extruded to each of the others.
              - tool: modeling_create_primitive
                params: {primitive_type: CYLINDER, name: =name, radius: =first, size: =height, location: [0, 0, "=points[0][1] + height / 2"]}
              - condition: points[0][0] == 0
                steps:
                  - {tool: mesh_select_targeted, params: {action: by_location, axis: Z, min_coord: =-height, max_coord: =-height / 4}}
                  - {tool: mesh_transform_selected, params: {scale: [0, 0, 1]}}
              - {tool: mesh_select_targeted, params: {action: by_location, axis: Z, min_coord: =height / 4, max_coord: =height}}
              - tool: mesh_transform_selected
                params:
                  translate: [0, 0, "=points[1][1] - points[0][1] - height"]
                  scale: ["=points[1][0] / first", "=points[1][0] / first", 1]
              - for: {i: 2..len(points) - 1}
                let: {widening: "=points[i][0] / points[i - 1][0]"}
                steps:
                  - {tool: mesh_extrude_region, params: {move: [0, 0, "=points[i][1] - points[i - 1][1]"]}}
                  - {tool: mesh_transform_selected, params: {scale: [=widening, =widening, 1]}, condition: widening != 1}
              - *select_all
              - {tool: mesh_merge_by_distance, params: {distance: 0.000001}, condition: "points[0][0] == 0 or points[-1][0] == 0"}
              - *leave_edit_mode
              - *paint

  cut:
    description: Subtracts one object from another for good, and deletes the cutter.
    x-example: {object: Box1, cutter: Box2}
    parameters:
      object: {type: string, description: The name of the object to cut.}
      cutter: {type: string, description: The name of the object to take away from it.}
    steps:
      - tool: modeling_add_modifier
        params: {name: =object, modifier_type: BOOLEAN, properties: {name: wfc_cut, operation: DIFFERENCE, object: =cutter}}
      - {tool: modeling_apply_modifier, params: {name: =object, modifier_name: wfc_cut}}
      - {tool: scene_delete_object, params: {name: =cutter}}
