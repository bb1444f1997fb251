// Instanced models. INFLUENCES is how many joints move a vertex. TEXTURED has a colour map, and MAPPED the other
// maps too. CUTS discards what is masked out or not built yet. With neither WRITES_COLOUR nor WRITES_ID, it writes
// only depth.
#include "include/surface.glsl"

layout(std140) uniform material_block {
    vec4 team_rect;
    vec3 emissive; float alpha_cutoff;
    float uses_alpha;
};

// With no texture, low quality finishes the colour at each vertex.
#if defined(WRITES_COLOUR) && QUALITY == LOW
#define LIT_VERTICES
#if !defined(TEXTURED) && !defined(CUTS)
#define FINISHED_VERTICES
#endif
#endif

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

#if defined(WRITES_COLOUR) || defined(CUTS)
VARYING vec4 base_colour;
#endif
#ifdef TEXTURED
VARYING vec2 uv;
#endif
#ifdef CUTS
VARYING float below_cut;
#endif
#ifdef WRITES_ID
flat VARYING uint id;
#endif
#if defined(WRITES_COLOUR) && !defined(FINISHED_VERTICES)
flat VARYING vec4 team; // its colour, and the gain
flat VARYING vec4 tint;
flat VARYING float glows;
#ifdef LIT_VERTICES
VARYING vec3 light;
VARYING vec4 veil;
#else
VARYING vec3 position;
VARYING vec3 normal;
#endif
#endif

// The surface keeps its own light and shade, and takes the team's hue.
vec3 with_team(vec3 albedo, vec4 team_and_gain, float share) {
    float shade = min(max(albedo.r, max(albedo.g, albedo.b)) * team_and_gain.a, 1.3);
    return mix(albedo, team_and_gain.rgb * shade, team_and_gain.a > 0.0 ? share : 0.0);
}

const vec3 GLOW = vec3(0.30, 0.13, 0.0);

// A little light from the viewer keeps a unit's shaded side readable.
vec3 model_light(vec3 place, vec3 facing) {
    float towards_eye = saturate(dot(facing, normalize(eye - place)));
    return light_on(place, facing, 1.0) + (0.3 * towards_eye * luminance(sky_light));
}

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec4 vertex_normal;
layout(location = 2) in vec3 vertex_uv_and_gain;
layout(location = 3) in vec4 vertex_colour;
layout(location = 4) in uvec4 vertex_joints;
layout(location = 5) in vec4 vertex_weights;
layout(location = 6) in mat3x4 instance_rows;
layout(location = 9) in vec4 instance_team; // its colour, and whether it glows
layout(location = 10) in vec4 instance_tint;
layout(location = 11) in uint instance_id;
layout(location = 12) in uint instance_first_joint;
layout(location = 13) in float instance_cut_height;

uniform sampler2D pose_map;
const uint JOINTS_PER_ROW = 256u;

mat3x4 joint_rows(uint joint) {
    uint index = instance_first_joint + joint;
    ivec2 texel = ivec2(index % JOINTS_PER_ROW * 3u, index / JOINTS_PER_ROW);
    return mat3x4(texelFetch(pose_map, texel, 0), texelFetch(pose_map, texel + ivec2(1, 0), 0),
                  texelFetch(pose_map, texel + ivec2(2, 0), 0));
}

// Through the cofactors, so that stretching and mirroring keep it at right angles to the surface.
vec3 turn_normal(vec3 direction, mat3x4 rows) {
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    return direction * mat3(cross(y, z), cross(z, x), cross(x, y)) * sign(dot(x, cross(y, z)));
}

void main() {
    vec3 posed = vertex_position;
    vec3 facing = vertex_normal.xyz;
#if INFLUENCES > 0
    mat3x4 skin = joint_rows(vertex_joints.x);
#if INFLUENCES > 1
    skin = skin * vertex_weights.x + joint_rows(vertex_joints.y) * vertex_weights.y +
           joint_rows(vertex_joints.z) * vertex_weights.z + joint_rows(vertex_joints.w) * vertex_weights.w;
#endif
    posed = vec4(posed, 1.0) * skin;
    facing = vec4(facing, 0.0) * skin;
#endif
    vec3 place = vec4(posed, 1.0) * instance_rows;
    gl_Position = view_projection * vec4(place, 1.0);

#if defined(WRITES_COLOUR) || defined(CUTS)
    base_colour = vec4(vertex_colour.rgb * vertex_colour.rgb, vertex_colour.a);
#endif
#ifdef TEXTURED
    uv = vertex_uv_and_gain.xy;
#endif
#ifdef CUTS
    below_cut = min(instance_cut_height - posed.y, 1e6);
#endif
#ifdef WRITES_ID
    id = instance_id;
#endif

#ifdef WRITES_COLOUR
    facing = normalize(turn_normal(facing, instance_rows));
    vec4 team_and_gain = vec4(from_display(instance_team.rgb), vertex_uv_and_gain.z);
#ifdef FINISHED_VERTICES
    vec3 albedo = with_team(base_colour.rgb, team_and_gain, 1.0) * from_display(instance_tint.rgb);
    base_colour = vec4(finish(albedo * model_light(place, facing) + emissive + GLOW * instance_team.a, place),
                      mix(1.0, base_colour.a, uses_alpha) * instance_tint.a);
#else
    team = team_and_gain;
    glows = instance_team.a;
    tint = vec4(from_display(instance_tint.rgb), instance_tint.a);
#ifdef LIT_VERTICES
    light = model_light(place, facing);
    veil = veil_at(place);
#else
    position = place;
    normal = facing;
#endif
#endif
#endif
}
#endif

#ifdef FRAGMENT
uniform sampler2D colour_map, normal_map, emissive_map, team_map;
out vec4 result;

const float FRESH_WORK_HEIGHT = 0.08; // the pale band under the cut of something being built

#if defined(WRITES_COLOUR) && !defined(LIT_VERTICES)
vec3 surface_normal() {
    // The winding cannot tell the sides apart on a mirrored instance, so the triangle's own plane does.
    vec3 across = dFdx(position), up = dFdy(position);
    vec3 facing = normalize(normal);
    facing = dot(facing, cross(across, up)) < 0.0 ? -facing : facing;
#ifdef MAPPED
    // The picture's axes, from how it changes over the screen. Its green points up, against v.
    vec2 uv_across = dFdx(uv), uv_up = dFdy(uv);
    vec3 first = cross(up, facing), second = cross(facing, across);
    vec3 tangent = first * uv_across.x + second * uv_up.x;
    vec3 bitangent = -(first * uv_across.y + second * uv_up.y);
    float unit = inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    facing = normalize(mat3(tangent * unit, bitangent * unit, facing) * (texture(normal_map, uv).xyz * 2.0 - 1.0));
#endif
    return facing;
}
#endif

#if defined(WRITES_COLOUR) && !defined(FINISHED_VERTICES)
vec3 shade(vec3 albedo) {
    float team_share = 1.0;
    vec3 glow = emissive;
#ifdef TEXTURED
    vec2 inside = step(team_rect.xy, fract(uv)) * step(fract(uv), team_rect.zw);
    team_share = inside.x * inside.y;
#endif
#ifdef MAPPED
    team_share *= texture(team_map, uv).r;
    glow *= texture(emissive_map, uv).rgb;
#endif
    glow += GLOW * glows;
    albedo = with_team(albedo, team, team_share) * tint.rgb;
#ifdef CUTS
    albedo = below_cut < FRESH_WORK_HEIGHT ? vec3(0.85, 0.68, 0.38) : albedo;
#endif
#ifdef LIT_VERTICES
    return through_veil(albedo * light + glow, veil);
#else
    return finish(albedo * model_light(position, surface_normal()) + glow, position);
#endif
}
#endif

void main() {
#if defined(WRITES_COLOUR) || defined(CUTS)
    vec4 colour = base_colour;
#endif
#ifdef TEXTURED
    colour *= texture(colour_map, uv);
#endif

#if defined(FINISHED_VERTICES)
    result = colour;
#elif defined(WRITES_COLOUR)
    result = vec4(shade(colour.rgb), mix(1.0, colour.a, uses_alpha) * tint.a);
#elif defined(WRITES_ID)
    result = id_colour(id);
    if (id == 0u) {
        discard;
    }
#endif

#ifdef CUTS
    if (colour.a < alpha_cutoff || below_cut < 0.0) {
        discard;
    }
#endif
}
#endif
