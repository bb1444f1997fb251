// A see-through picture of the map's cells, laid over a square of the ground and the water.
#include "include/ground.glsl"

layout(std140) uniform wash_block {
    vec2 corner_place;
    float square_size;
    float side;
};

#ifdef VERTEX

layout(location = 0) in vec2 corner;

out vec2 place;

void main() {
    place = min(corner_place + corner * square_size, map_extent);
    vec3 position = vec3(place.x, max(ground_height(place), sea_level), place.y);

    // Moved along the line of sight, it stays in place on the screen but clears the ground's own mesh.
    position = mix(position, eye, min(0.02 + 0.7 * square_size / length(position - eye), 0.5));
    gl_Position = view_projection * vec4(position, 1.0);
}

#else

uniform sampler2D wash_map;

in vec2 place;
out vec4 result;

void main() {
    vec2 from_middle = abs((place - corner_place) / side - 0.5);
    result = texture(wash_map, place / map_extent);
    result.a *= smoothstep(0.5, 0.46, max(from_middle.x, from_middle.y));
}

#endif
