#version 450
// One triangle that covers the screen, at infinity.

layout(location = 0) out vec2 place; // (0, 0) at the top left to (1, 1)

void main() {
    place = vec2(gl_VertexIndex & 2, (gl_VertexIndex << 1) & 2);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
}
