import { Inlet, InletDesign } from '../model/inlets';
import { least, mix } from '../numerics/basics';
import { threeHalvesPower } from '../numerics/powers';

// What one inlet takes from water that ponds over it: as a weir, then as an orifice (FHWA HEC-22, 4-26 to 4-33).
const TWO_G: f64 = 64.32;

function throatFlow(design: InletDesign, length: f64, depth: f64): f64 {
  return 0.67 * design.curbHeight * length * sqrt(TWO_G * (depth - design.throatDrop * design.curbHeight));
}

function curbFlow(inlet: Inlet, length: f64, depth: f64, countsWeir: bool): f64 {
  const design = inlet.design;
  if (design.isDrop) length *= 4;
  const drowned = 1.4 * design.curbHeight;
  if (depth > drowned) return throatFlow(design, length, depth);
  const isDepressed = inlet.depression > 0 && length <= 12;
  const clear = design.curbHeight + (isDepressed ? inlet.depression : 0);
  const weir = countsWeir
    ? (isDepressed ? 2.3 * (length + 1.8 * inlet.gutterWidth) : 3 * length) *
      threeHalvesPower(least(depth, clear))
    : 0;
  return depth < clear
    ? weir
    : mix(weir, throatFlow(design, length, drowned), (depth - clear) / (drowned - clear));
}

export function onSagCapture(inlet: Inlet, depth: f64): f64 {
  const design = inlet.design;
  if (design.slotLength > 0) {
    return (
      design.slotLength *
      (depth <= 2.587 * design.slotWidth
        ? 2.48 * threeHalvesPower(depth)
        : 0.8 * design.slotWidth * sqrt(TWO_G * depth))
    );
  }
  const length = design.grateLength;
  const swept = design.curbLength > length ? curbFlow(inlet, design.curbLength - length, depth, true) : 0;
  if (length === 0) return swept;
  const width = design.isDrop ? design.grateWidth : least(design.grateWidth, depth / inlet.gutterSlope);
  const meanDepth = design.isDrop ? depth : depth - (width / 2) * inlet.gutterSlope;
  const rim = design.isDrop ? 2 * (length + width) : length + 2 * width;
  const opening = length * width * design.openFraction;
  if (depth <= (1.79 * opening) / rim) return swept + 3 * rim * threeHalvesPower(meanDepth);
  const grate = 0.67 * opening * sqrt(TWO_G * meanDepth);
  // The curb opening beside a grate adds to it only once the grate is drowned.
  return swept + grate + (design.curbLength > 0 && grate > 0 ? curbFlow(inlet, length, depth, false) : 0);
}
