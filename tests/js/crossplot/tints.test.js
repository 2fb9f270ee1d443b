import assert from "node:assert/strict";
import { test } from "node:test";
import * as tints from "../../../assets/js/crossplot/tints.js";

test("the tints of the teaching field differ pairwise, and coal's is darker than shale's", () => {
  const colours = ["#000000", "#777777", "#F0E442", "#D55E00", "#56B4E9", "#332288"];
  const palette = colours.map((colour) => ({ name: "", colour, symbol: "circle" }));
  const blended = tints
    .chooseTintOpacities(palette)
    .map((opacity, index) => tints.blendWithWhite(tints.parseColour(colours[index]), opacity));
  for (const [index, tint] of blended.entries()) {
    for (const other of blended.slice(index + 1)) {
      const distance = Math.hypot(...tint.map((value, channel) => value - other[channel]));
      assert.ok(distance >= tints.MIN_TINT_DISTANCE, `${tint} is like ${other}`);
    }
  }
  assert.ok(blended[0][0] < blended[1][0]);
});
