// What lies between a surface and the screen: haze, the map's fading edge, the mask, and tone mapping.
#include "include/ground.glsl"

uniform sampler2D mask_map;

// The colour of far air, and of the sky where it meets the ground.
vec3 haze_colour(vec3 direction) {
    float towards = saturate(dot(direction, sun_direction) * 0.5 + 0.5);
    towards *= towards;
    return horizon_colour + glow_colour * (towards * towards);
}

// The sky with no sun, stars or clouds: for reflections.
vec3 sky_colour(vec3 direction) {
    float low = 1.0 - saturate(direction.y);
    low *= low;
    return mix(zenith_colour, haze_colour(direction), low * low);
}

// It sets in gently, so that what is only a little further than the focus keeps its colour.
// In clear weather it is never complete, which leaves a horizon.
float haze_amount(float distance) {
    float depth = max(distance - haze_start, 0.0) * haze_density;
    return (1.0 - exp2(-depth * depth / (depth + 0.25))) * min(0.58 + 1.8 * fog, 1.0);
}

// 1 where the ground is seen, 0.5 where it is remembered, 0 where it is unexplored. Past the map, as at its edge.
float knowledge_at(vec2 place) {
    return textureLod(mask_map, map_uv(clamp(place, vec2(0.0), map_extent)), 0.0).r;
}

const vec3 UNEXPLORED_COLOUR = vec3(0.006, 0.008, 0.014);

float brightness_when_known(float known) {
    return known * known * (1.4 - 0.4 * known);
}

// How the wind ruffles far water in streaks, from about -1 to 1. It would flicker if worked out for each vertex.
float ruffle_at(vec3 direction, float distance) {
#if QUALITY == LOW
    return 0.0;
#else
    vec2 place = eye.xz + direction.xz * distance;
    float streaks = noise_at(place * vec2(1.0 / 150.0, 1.0 / 90.0) + seconds * (1.0 / 400.0)).g - 0.5;
    return streaks * 4.0 * saturate(-direction.y * 14.0 - 0.2);
#endif
}

// Deep water, too far off to show its waves: the sky in it, and the path of the sun or the moon.
vec3 open_sea_colour(vec3 direction, float distance) {
    float ruffle = ruffle_at(direction, distance);
    float grazing = 1.0 + direction.y + 0.022 * ruffle;
    grazing *= grazing;
    vec3 mirrored = sky_colour(vec3(direction.x, 0.04 - direction.y, direction.z));
    vec3 colour = mix(beyond_colour, mirrored, 0.035 + 0.62 * grazing * grazing);
    vec3 halfway = light_direction - direction;
    float tilt = dot(halfway.xz, halfway.xz) / max(halfway.y * halfway.y, 1e-3);
    return colour + light_colour * (0.16 * (1.0 - gloom) / (1.0 + 45.0 * tilt * exp2(ruffle)));
}

// What the edge of the world fades into, seen from the eye along `direction`.
vec3 backdrop_colour(vec3 direction) {
    float distance = max(eye.y - sea_level, 1.0) / max(-direction.y, 1e-4);
    vec3 colour = sea_level > 0.0 ? open_sea_colour(direction, distance) : beyond_colour;
    colour = mix(colour, haze_colour(direction), haze_amount(distance));
    return mix(UNEXPLORED_COLOUR, colour, brightness_when_known(edge_knowledge));
}

// 1 on land past the map's edge, which is dimmed to show that nobody can go there. The open sea needs no such mark.
float out_of_bounds(vec3 position) {
    float is_land = sea_level > 0.0 ? saturate(4.0 * (position.y - sea_level - 0.1)) : 1.0;
    return map_extent.x > 0.0 ? is_land * saturate(beyond_map(position.xz) * map_margin) : 0.0;
}

// A linear colour at `position` reaches the eye as colour * veil.a + veil.rgb. It varies slowly, so low quality
// works it out for each vertex.
vec4 veil_at(vec3 position) {
    vec3 ray = position - eye;
    float distance = length(ray);
    vec3 direction = ray / distance;
    float haze = haze_amount(distance);
    vec4 veil = vec4(haze_colour(direction) * haze, 1.0 - haze);
    veil = mix(vec4(UNEXPLORED_COLOUR, 0.0), veil, brightness_when_known(knowledge_at(position.xz)));
    veil *= 1.0 - 0.6 * out_of_bounds(position);
    float faded = smoothstep(sea_level > 0.0 ? 0.45 : 0.0, 0.98, beyond_map(position.xz));
    return mix(veil, vec4(backdrop_colour(direction), 0.0), map_extent.x > 0.0 ? faded : 0.0);
}

const float SHOULDER = 0.52;

// Tone maps a linear colour and encodes it for the screen. Mid tones keep their colour, and highlights roll off.
vec3 to_display(vec3 colour) {
    float brightness = luminance(colour);
    float dimness = night * saturate(1.0 - 4.0 * brightness); // in the dark, eyes see less colour and more blue
    colour = mix(colour, brightness * vec3(0.22, 0.92, 3.6), 0.36 * dimness);
    colour = max(colour, 1e-5);
    return sqrt(colour * inversesqrt(SHOULDER + colour * colour)); // the root has a little more contrast than sRGB
}

vec3 through_veil(vec3 colour, vec4 veil) {
    return to_display(colour * veil.a + veil.rgb);
}

// The last step of a surface's shader: from its lit, linear colour to what it writes.
vec3 finish(vec3 colour, vec3 position) {
    return through_veil(colour, veil_at(position));
}
