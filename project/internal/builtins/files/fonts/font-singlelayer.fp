#version 140

in vec2 var_texcoord0;
in vec4 var_face_color;
in vec4 var_outline_color;

out vec4 out_color;

// Red and green say how much face and outline cover a texel.
uniform sampler2D texture_sampler;

void main() {
    vec2 cover = texture(texture_sampler, var_texcoord0).rg * vec2(var_face_color.a, var_outline_color.a);
    cover.g = min(cover.g, 1.0 - cover.r);
    out_color = vec4(var_face_color.rgb * cover.r + var_outline_color.rgb * cover.g, cover.r + cover.g);
}
