#version 140

in vec2 var_texcoord0;
in vec4 var_face_color;

out vec4 out_color;

// The font's own picture, with premultiplied alpha.
uniform sampler2D texture_sampler;

void main() {
    out_color = var_face_color * texture(texture_sampler, var_texcoord0);
}
