// One program draws the faces, the edges, the floor's grid, and the numbers by which a click finds its object.

/** What is being drawn. The hidden pass shows the edges of chosen objects through those in front. */
export const passes = { faces: 0, edges: 1, grid: 2, numbers: 3, hidden: 4 };

/** The bits of an object's mark. */
export const marks = { chosen: 1, inexact: 2, cutter: 4 };

/** The marks lie in a texture with rows of this many. */
export const marksInRow = 1024;

export const vertexShader = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in uint number;
layout(location = 2) in vec4 color;
uniform mat4 camera;
uniform highp usampler2D marks;
out vec3 place;
out vec4 paint;
flat out uint object;
flat out uint mark;
void main() {
  gl_Position = camera * vec4(position, 1);
  place = position;
  paint = color;
  object = number;
  mark = texelFetch(marks, ivec2(number % ${marksInRow}u, number / ${marksInRow}u), 0).r;
}`;

export const fragmentShader = `#version 300 es
precision highp float;
precision highp int;
uniform int pass;
uniform vec3 lamp, accent, ink;
uniform vec3 floorDisc; // its centre and its radius
in vec3 place;
in vec4 paint;
flat in uint object;
flat in uint mark;
out vec4 pixel;
const vec3 violet = vec3(0.55, 0.36, 0.9);
void main() {
  bool isChosen = (mark & ${marks.chosen}u) != 0u;
  if (pass == ${passes.numbers}) {
    pixel = vec4(uvec4(object + 1u) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
  } else if (pass == ${passes.grid}) {
    float alpha = paint.a * (1.0 - smoothstep(0.45, 1.0, distance(place.xy, floorDisc.xy) / floorDisc.z));
    pixel = vec4(ink * alpha, alpha);
  } else if (pass == ${passes.hidden}) {
    if (!isChosen) discard;
    pixel = vec4(accent, 1) * 0.45;
  } else if (pass == ${passes.edges}) {
    pixel = vec4(isChosen ? accent * 0.7 : (mark & ${marks.cutter}u) != 0u ? ink : paint.rgb * 0.5, 1);
  } else {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    vec3 base = isChosen ? mix(paint.rgb, accent, 0.7) : paint.rgb;
    if ((mark & ${marks.inexact}u) != 0u) base = mix(base, violet, mod(gl_FragCoord.x + gl_FragCoord.y, 9.0) < 3.0 ? 0.7 : 0.12);
    pixel = vec4((base + 0.04) * pow(0.3 + 0.75 * max(dot(normal, lamp), 0.0), 0.45), 1);
  }
}`;
