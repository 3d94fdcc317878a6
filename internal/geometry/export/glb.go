package export

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"

	"wfc/internal/geometry"
)

// The parts of a glTF 2.0 document that are used. It may have no empty lists.
type (
	document struct {
		Asset       map[string]string `json:"asset"`
		Scene       int               `json:"scene"`
		Scenes      []scene           `json:"scenes"`
		Nodes       []node            `json:"nodes"`
		Meshes      []mesh            `json:"meshes"`
		Materials   []material        `json:"materials"`
		Accessors   []accessor        `json:"accessors"`
		BufferViews []bufferView      `json:"bufferViews"`
		Buffers     []buffer          `json:"buffers"`
	}
	scene struct {
		Nodes []int `json:"nodes"`
	}
	node struct {
		Name        string       `json:"name"`
		Mesh        int          `json:"mesh"`
		Translation geometry.Vec `json:"translation"`
	}
	mesh struct {
		Name       string      `json:"name"`
		Primitives []primitive `json:"primitives"`
	}
	primitive struct {
		Attributes map[string]int `json:"attributes"`
		Indices    int            `json:"indices"`
		Material   int            `json:"material"`
	}
	material struct {
		Name        string  `json:"name"`
		Surface     surface `json:"pbrMetallicRoughness"`
		AlphaMode   string  `json:"alphaMode,omitempty"`
		DoubleSided bool    `json:"doubleSided"`
	}
	surface struct {
		BaseColor geometry.Color `json:"baseColorFactor"`
		Metallic  float64        `json:"metallicFactor"`
		Roughness float64        `json:"roughnessFactor"`
	}
	accessor struct {
		BufferView    int       `json:"bufferView"`
		ComponentType int       `json:"componentType"`
		Count         int       `json:"count"`
		Type          string    `json:"type"`
		Min           []float64 `json:"min,omitempty"`
		Max           []float64 `json:"max,omitempty"`
	}
	bufferView struct {
		Buffer     int `json:"buffer"`
		ByteOffset int `json:"byteOffset"`
		ByteLength int `json:"byteLength"`
		Target     int `json:"target"`
	}
	buffer struct {
		ByteLength int `json:"byteLength"`
	}
)

// OpenGL's numbers for types and for the uses of a buffer.
const (
	unsignedInt  = 5125
	float        = 5126
	vertexBuffer = 34962
	indexBuffer  = 34963
)

// GLB returns a binary glTF file, in which Y is up. There must be some objects, and each must have a face.
// It has no normals, which tells a viewer to shade each face flat. The result means nothing if the budget is used up.
func GLB(objects []Object, budget *geometry.Budget) ([]byte, error) {
	w := glbWriter{materials: map[Material]int{}}
	w.Asset, w.Scenes = map[string]string{"version": "2.0", "generator": "wfc"}, make([]scene, 1)
	for i, o := range objects {
		w.Scenes[0].Nodes, w.Nodes = append(w.Scenes[0].Nodes, i), append(w.Nodes, node{o.Name, i, yUp(o.Origin)})
		w.addMesh(o, budget)
	}
	w.Buffers = []buffer{{len(w.data)}}
	text, err := json.Marshal(w.document)
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)

	number := func(out []byte, n int) []byte { return binary.LittleEndian.AppendUint32(out, uint32(n)) }
	out := number(number([]byte("glTF"), 2), 12+8+len(text)+8+len(w.data))
	out = append(append(number(out, len(text)), "JSON"...), text...)
	return append(append(number(out, len(w.data)), "BIN\x00"...), w.data...), err
}

type glbWriter struct {
	document
	data      []byte
	materials map[Material]int
}

func yUp(v geometry.Vec) geometry.Vec { return geometry.Vec{v[0], v[2], 0 - v[1]} }

func (w *glbWriter) addMesh(o Object, budget *geometry.Budget) {
	start, bounds := len(w.data), geometry.BoxOf()
	for _, v := range o.Mesh.Vertices {
		v = yUp(v.Sub(o.Origin))
		stored := geometry.Vec{float64(float32(v[0])), float64(float32(v[1])), float64(float32(v[2]))}
		bounds.Include(&geometry.Box{Min: stored, Max: stored})
		w.data = appendVec(w.data, v)
	}
	positions := w.addAccessor(start, vertexBuffer, accessor{
		ComponentType: float, Count: len(o.Mesh.Vertices), Type: "VEC3", Min: bounds.Min[:], Max: bounds.Max[:],
	})
	indices := map[int32][]byte{}
	for i := range o.Mesh.Faces {
		f := &o.Mesh.Faces[i]
		list := indices[f.Material]
		for _, t := range o.Mesh.Triangles(f, budget) {
			for _, v := range t {
				list = binary.LittleEndian.AppendUint32(list, uint32(v))
			}
		}
		indices[f.Material] = list
	}
	m := mesh{Name: o.Name}
	for _, slot := range slices.Sorted(maps.Keys(indices)) {
		start, w.data = len(w.data), append(w.data, indices[slot]...)
		p := primitive{Attributes: map[string]int{"POSITION": positions}}
		p.Indices = w.addAccessor(start, indexBuffer, accessor{ComponentType: unsignedInt, Count: len(indices[slot]) / 4, Type: "SCALAR"})
		look := Material{Color: geometry.Color{0.8, 0.8, 0.8, 1}, Roughness: 0.5} // glTF's own default is a metal
		if o.Materials != nil {
			look = o.Materials[slot]
		}
		p.Material = w.materialNumber(look)
		m.Primitives = append(m.Primitives, p)
	}
	w.Meshes = append(w.Meshes, m)
}

// addAccessor describes the data from start to the end.
func (w *glbWriter) addAccessor(start, target int, a accessor) int {
	a.BufferView = len(w.BufferViews)
	w.BufferViews, w.Accessors = append(w.BufferViews, bufferView{0, start, len(w.data) - start, target}), append(w.Accessors, a)
	return len(w.Accessors) - 1
}

func (w *glbWriter) materialNumber(m Material) int {
	number, isKnown := w.materials[m]
	if !isKnown {
		number, w.materials[m] = len(w.Materials), len(w.Materials)
		for i, channel := range m.Color {
			m.Color[i] = min(channel, 1)
		}
		written := material{Name: cmp.Or(m.Name, "Unpainted"), Surface: surface{m.Color, m.Metallic, m.Roughness}, DoubleSided: true}
		if m.Color[3] < 1 {
			written.AlphaMode = "BLEND"
		}
		w.Materials = append(w.Materials, written)
	}
	return number
}
