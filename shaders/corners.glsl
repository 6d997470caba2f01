// Quads are drawn as two triangles, six vertices each, with no vertex buffer.

int quad_index() {
    return gl_VertexIndex / 6;
}

// From (-1, -1) to (1, 1), anticlockwise.
vec2 quad_corner() {
    int vertex = gl_VertexIndex % 6;
    return 2.0 * vec2((0x16 >> vertex) & 1, (0x34 >> vertex) & 1) - 1.0;
}

// The pixels that something 1 m wide covers at 1 m.
float focal_length() {
    return 0.5 * frame.eyes[gl_ViewIndex].lens.x * frame.screen.x;
}
