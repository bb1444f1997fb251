// One model at rest, under a studio's lights.
layout(std140) uniform portrait_block {
    mat4 to_picture;
    vec4 team_colour, tint_colour, team_rect;
    vec4 glow_and_cutoff;
    float has_colour_map, floor_height;
};

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec4 vertex_normal;
layout(location = 2) in vec3 vertex_uv_and_gain;
layout(location = 3) in vec4 vertex_colour;
out vec3 normal, uv_and_gain;
out vec4 base_colour;
out float height;

void main() {
    gl_Position = to_picture * vec4(vertex_position, 1.0);
    height = vertex_position.y;
    normal = vertex_normal.xyz;
    uv_and_gain = vertex_uv_and_gain;
    base_colour = vec4(vertex_colour.rgb * vertex_colour.rgb, vertex_colour.a);
}
#endif

#ifdef FRAGMENT
uniform sampler2D colour_map, team_map;
in vec3 normal, uv_and_gain;
in vec4 base_colour;
in float height;
out vec4 result;

const vec3 GAMMA = vec3(2.2);
const vec3 KEY = vec3(-0.2, 0.68, 0.7), RIM = vec3(0.9, 0.3, -0.3);

void main() {
    vec2 uv = uv_and_gain.xy;
    vec4 colour = base_colour * texture(colour_map, uv);
    if (colour.a < glow_and_cutoff.a || height < floor_height) {
        discard;
    }
    vec2 inside = step(team_rect.xy, fract(uv)) * step(fract(uv), team_rect.zw);
    float share = uv_and_gain.z > 0.0 ? mix(1.0, inside.x * inside.y, has_colour_map) * texture(team_map, uv).r : 0.0;
    float shade = min(max(colour.r, max(colour.g, colour.b)) * uv_and_gain.z, 1.3);
    vec3 albedo = mix(colour.rgb, pow(team_colour.rgb, GAMMA) * shade, share) * pow(tint_colour.rgb, GAMMA);

    vec3 facing = normalize(normal);
    vec3 light = vec3(0.36, 0.38, 0.45) + vec3(1.1, 1.02, 0.88) * max(dot(facing, KEY), 0.0) +
                 vec3(0.2, 0.25, 0.35) * max(dot(facing, RIM), 0.0);
    result = vec4(pow(min(albedo * light + glow_and_cutoff.rgb, 1.0), 1.0 / GAMMA), 1.0);
}
#endif
