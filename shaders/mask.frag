#version 450
// Black, so that no light leaks round the edge of the lens.

layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.0, 0.0, 0.0, 1.0);
}
