// Comes before both stages.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

// x: how many lights reach this draw; y: -1 if it is mirrored, else 1; z: 1 if it is blended.
uniform ivec3 surface;

// Where row `row` of a data texture starts, when each row is `width` texels.
ivec2 rowAt(int row, int width) {
    return ivec2((row & 511) * width, row >> 9);
}

vec4 part(sampler2D table, ivec2 row, int index) {
    return texelFetch(table, row + ivec2(index, 0), 0);
}
