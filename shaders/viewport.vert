// One triangle that covers the viewport.
// Macros: DECLARE_SETTINGS and PASS_SETTINGS, for the fragment shader's `flat in` variables.
DECLARE_SETTINGS

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    PASS_SETTINGS
}
