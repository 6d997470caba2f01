// QuadKind, in src/frame/draw.h.
const float PANEL = 0.0, GLYPH = 1.0, SHADOW = 2.0, GLOW = 3.0, SMOKE = 4.0;
