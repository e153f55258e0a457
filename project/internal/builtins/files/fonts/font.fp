#version 140

in vec2 var_texcoord0;
in vec4 var_face_color;
in vec4 var_outline_color;
in vec4 var_shadow_color;
in vec4 var_layer_mask;

out vec4 out_color;

// Red, green and blue say how much face, outline and shadow cover a texel.
uniform sampler2D texture_sampler;

void main() {
    vec3 cover = texture(texture_sampler, var_texcoord0).rgb * var_layer_mask.rgb
        * vec3(var_face_color.a, var_outline_color.a, var_shadow_color.a);
    // Each layer gets only what those in front of it leave.
    cover.g = min(cover.g, 1.0 - cover.r);
    cover.b = min(cover.b, 1.0 - cover.r - cover.g);
    out_color = vec4(mat3(var_face_color.rgb, var_outline_color.rgb, var_shadow_color.rgb) * cover,
        cover.r + cover.g + cover.b);
}
