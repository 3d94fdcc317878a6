"""Runs inside Blender, and measures what it builds: blender -b -P measure.py -- JOBS RESULTS

Each line of JOBS has "calls" to follow or a "file" to import. The same line of RESULTS has
the "objects" that are then in the scene, with the figures that wfc preview gives.
With "withMesh", each also has its vertices and faces.
"""

import json
import math
import sys

import bmesh
import bpy
import numpy

numpy.bool = bool  # the glTF importer of Blender 3.4 uses a name that NumPy has dropped
objects = bpy.data.objects


def scene_set_mode(mode):
    if bpy.context.object and bpy.context.object.mode != mode:
        bpy.ops.object.mode_set(mode=mode)


def activate(name):
    bpy.ops.object.select_all(action="DESELECT")
    objects[name].select_set(True)
    bpy.context.view_layer.objects.active = objects[name]


def modeling_create_primitive(primitive_type, name, size=2, radius=1, **place):
    operator, lengths = {
        "CUBE": ("cube", {"size": size}),
        "PLANE": ("plane", {"size": size}),
        "CYLINDER": ("cylinder", {"radius": radius, "depth": size}),
        "CONE": ("cone", {"radius1": radius, "depth": size}),
        "SPHERE": ("uv_sphere", {"radius": radius}),
        "TORUS": ("torus", {}),
    }[primitive_type]
    getattr(bpy.ops.mesh, f"primitive_{operator}_add")(**lengths, **place)
    bpy.context.object.name = name


def modeling_transform_object(name, **vectors):
    for key, vector in vectors.items():
        setattr(objects[name], "rotation_euler" if key == "rotation" else key, vector)


def modeling_add_modifier(name, modifier_type, properties):
    modifier = objects[name].modifiers.new(modifier_type, modifier_type)
    for key, value in properties.items():
        setattr(modifier, key, objects[value] if key == "object" else value)


def modeling_apply_modifier(name, modifier_name):
    activate(name)
    bpy.ops.object.modifier_apply(modifier=modifier_name)


def modeling_set_origin(name, **options):
    activate(name)
    bpy.ops.object.origin_set(**options)


def modeling_join_objects(object_names):
    activate(object_names[-1])
    for name in object_names:
        objects[name].select_set(True)
    bpy.ops.object.join()


def scene_duplicate_object(name, translation):
    activate(name)
    bpy.ops.object.duplicate()
    for axis, offset in enumerate(translation):
        bpy.context.object.location[axis] += offset


def scene_delete_object(name):
    objects.remove(objects[name])


def material_create(name, base_color):
    bpy.data.materials.new(name).diffuse_color = (base_color + [1])[:4]


def material_assign(material_name, object_name):
    objects[object_name].data.materials.append(bpy.data.materials[material_name])


def edit():
    """Enters edit mode, and returns the mode that it found."""
    found = bpy.context.object.mode
    scene_set_mode("EDIT")
    return found


def mesh_select(action):
    edit()
    bpy.ops.mesh.select_all(action={"all": "SELECT", "none": "DESELECT"}[action])


def mesh_select_targeted(action, axis, min_coord, max_coord, element_type="VERT"):
    assert action == "by_location"
    found = edit()
    bpy.ops.mesh.select_all(action="DESELECT")
    mesh = bmesh.from_edit_mesh(bpy.context.object.data)
    for element in {"VERT": mesh.verts, "EDGE": mesh.edges, "FACE": mesh.faces}[element_type]:
        coordinates = [v.co["XYZ".index(axis)] for v in getattr(element, "verts", [element])]
        if min_coord <= sum(coordinates) / len(coordinates) <= max_coord:
            element.select = True
    scene_set_mode(found)


def mesh_transform_selected(translate=None, scale=None):
    found = edit()
    if translate:
        bpy.ops.transform.translate(value=translate)
    if scale:
        bpy.ops.transform.resize(value=scale)
    scene_set_mode(found)


def mesh_extrude_region(move):
    edit()
    bpy.ops.mesh.extrude_region_move(TRANSFORM_OT_translate={"value": move})


def mesh_bevel(**options):
    edit()
    bpy.ops.mesh.bevel(**options)


def mesh_inset(**lengths):
    edit()
    bpy.ops.mesh.inset(**lengths)


def measure(obj, with_mesh):
    mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    matrix = numpy.array(obj.matrix_world)
    origin = matrix[:3, 3]
    points = numpy.array([matrix[:3, :3] @ v.co[:] + origin for v in mesh.vertices] or [origin])
    area, volume, odd_edges = 0, 0, set()
    for face in mesh.polygons:
        corners = points[list(face.vertices)]
        normal = numpy.cross(corners, numpy.roll(corners, -1, axis=0)).sum(axis=0) / 2
        area += math.hypot(*normal)
        volume += normal @ corners.mean(axis=0) / 3
        odd_edges ^= set(face.edge_keys)
    surface = {"mesh": {"vertices": points.tolist(), "faces": [{"corners": list(face.vertices)} for face in mesh.polygons]}}
    return (surface if with_mesh else {}) | {
        "name": obj.name,
        "min": list(points.min(axis=0)),
        "max": list(points.max(axis=0)),
        "origin": list(origin),
        "area": area,
        "volume": None if odd_edges else volume * math.copysign(1, obj.matrix_world.determinant()),
        "color": list(mesh.materials[0].diffuse_color) if mesh.materials else None,
    }


def run(job):
    for collection in (objects, bpy.data.materials):
        bpy.data.batch_remove(list(collection))
    for call in job.get("calls", []):
        globals()[call["tool"]](**call["params"])
        bpy.context.view_layer.update()
    if path := job.get("file"):
        importer = bpy.ops.import_scene.gltf if path.endswith(".glb") else bpy.ops.import_mesh.stl
        importer(filepath=path)
    scene_set_mode("OBJECT")
    return {"objects": [measure(obj, job.get("withMesh")) for obj in objects]}


with open(sys.argv[-2], encoding="utf-8") as jobs, open(sys.argv[-1], "w", encoding="utf-8") as results:
    for line in jobs:
        print(json.dumps(run(json.loads(line))), file=results)
