// Diffuse lighting from the light components. Before including this, define
// MAX_LIGHT_COUNT and declare `in mat4 var_view`.

#define LIGHT_DIRECTIONAL 0
#define LIGHT_POINT 1
#define LIGHT_SPOT 2

struct Light {
    vec4 position;
    vec4 color;
    vec4 direction_range;
    vec4 params; // type, intensity, inner and outer cone in radians
};

uniform LightBuffer {
    vec4 light_info; // ambient colour, number of lights
    Light lights[MAX_LIGHT_COUNT];
};

vec3 world_to_view_point(vec3 point) { return vec3(var_view * vec4(point, 1.0)); }

vec3 world_to_view_dir(vec3 direction) { return normalize(mat3(var_view) * direction); }

vec3 ambient_light() { return light_info.rgb; }

vec3 diffuse_lambert(int index, vec3 view_normal, vec3 view_position) {
    Light lamp = lights[index];
    int kind = int(lamp.params.x);
    vec3 aim = world_to_view_dir(lamp.direction_range.xyz);
    vec3 ray = aim;
    float strength = lamp.params.y;
    if (kind != LIGHT_DIRECTIONAL) {
        ray = view_position - world_to_view_point(lamp.position.xyz);
        float nearness = max(1.0 - length(ray) / lamp.direction_range.w, 0.0);
        strength *= nearness * nearness;
        ray = normalize(ray);
    }
    if (kind == LIGHT_SPOT) {
        vec2 edges = cos(lamp.params.zw / 2.0);
        strength *= smoothstep(edges.y, edges.x + 1e-6, dot(ray, aim));
    }
    return lamp.color.rgb * strength * max(-dot(ray, view_normal), 0.0);
}

vec3 diffuse_lambert(vec3 view_normal, vec3 view_position) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < min(int(light_info.w), MAX_LIGHT_COUNT); i++) {
        sum += diffuse_lambert(i, view_normal, view_position);
    }
    return sum;
}
