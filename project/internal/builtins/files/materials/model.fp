#version 140

in vec4 var_position;
in vec3 var_normal;
in vec2 var_texcoord0;
in vec4 var_light;

out vec4 pixel;

uniform sampler2D tex0;
uniform fs_uniforms {
    vec4 tint;
};

const float AMBIENT = 0.2;

void main() {
    float facing = dot(var_normal, normalize((var_light - var_position).xyz));
    float brightness = min(AMBIENT + max(facing, 0.0), 1.0);
    pixel = vec4(texture(tex0, var_texcoord0).rgb * tint.rgb * tint.a * brightness, 1.0);
}
