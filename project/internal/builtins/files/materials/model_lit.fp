#version 140

in vec4 var_position;
in vec3 var_normal;
in vec2 var_texcoord0;
in mat4 var_view;

out vec4 pixel;

uniform sampler2D tex0;
uniform fs_uniforms {
    vec4 tint;
};

#define MAX_LIGHT_COUNT 32
#include "/builtins/materials/lighting.glsl"

void main() {
    vec3 light = ambient_light() + diffuse_lambert(normalize(var_normal), var_position.xyz);
    pixel = texture(tex0, var_texcoord0) * tint * vec4(light * tint.a, 1.0);
}
