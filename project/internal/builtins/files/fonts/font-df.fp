#version 140

in vec2 var_texcoord0;
in vec4 var_face_color;
in vec4 var_outline_color;
in vec4 var_shadow_color;
// x, y and w are the values at which face, outline and shadow end.
in vec4 var_sdf_params;
in vec4 var_layer_mask;

out vec4 out_color;

// Red is the distance from the face, and blue that from the outline.
uniform sampler2D texture_sampler;

void main() {
    vec3 field = texture(texture_sampler, var_texcoord0).rgb;
    // Edges are about one screen pixel soft, however far the camera zooms.
    float soft = clamp(0.7 * length(vec2(dFdx(field.r), dFdy(field.r))), 0.001, 0.25);
    vec3 cover;
    cover.rg = smoothstep(var_sdf_params.xy - soft, var_sdf_params.xy + soft, field.rr);
    cover.b = var_sdf_params.w < 1.0 ? smoothstep(var_sdf_params.w - soft, var_sdf_params.x + soft, field.b) : cover.g;
    cover *= var_layer_mask.rgb;
    out_color = cover.r * var_face_color
        + cover.g * (1.0 - cover.r) * var_outline_color
        + cover.b * (1.0 - max(cover.r, cover.g)) * var_shadow_color;
}
