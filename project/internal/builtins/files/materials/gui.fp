#version 140

in vec2 var_texcoord0;
in vec4 var_color;

out vec4 pixel;

uniform sampler2D texture_sampler;

void main() {
    pixel = texture(texture_sampler, var_texcoord0) * var_color;
}
