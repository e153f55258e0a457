#version 140

in vec2 var_texcoord0;
in vec4 var_face_color;
in vec4 var_outline_color;
// x and y are the values at which face and outline end; z is their softness.
in vec4 var_sdf_params;

out vec4 out_color;

// Red is the distance from the face.
uniform sampler2D texture_sampler;

void main() {
    vec2 field = texture(texture_sampler, var_texcoord0).rr;
    vec2 cover = smoothstep(var_sdf_params.xy - var_sdf_params.z, var_sdf_params.xy + var_sdf_params.z, field);
    out_color = mix(cover.g * var_outline_color, var_face_color, cover.r);
}
