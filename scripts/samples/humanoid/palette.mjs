// Linear colours, as glTF has them.

/** @param {number} srgb */
const linear = (srgb) =>
  [16, 8, 0].map((shift) => {
    const value = ((srgb >> shift) & 255) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });

export const palette = {
  suit: linear(0x2f7fd6),
  skin: linear(0xe2a77f),
  hair: linear(0x4a2c1c),
  leather: linear(0x33353d),
  trim: linear(0xeeeae0),
  brass: linear(0xe5b23c),
  white: linear(0xffffff),
  iris: linear(0x2b2018),
  lips: linear(0x7c3328),
  // These two multiply the suit's colour, so they go with whatever a game makes it.
  jacket: [1, 1, 1],
  trousers: [0.36, 0.36, 0.36],
};
