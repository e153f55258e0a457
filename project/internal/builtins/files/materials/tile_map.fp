#version 140

in vec2 var_texcoord0;

out vec4 pixel;

uniform sampler2D texture_sampler;
uniform fs_uniforms {
    vec4 tint;
};

void main() {
    pixel = texture(texture_sampler, var_texcoord0) * (tint * vec4(tint.aaa, 1.0));
}
