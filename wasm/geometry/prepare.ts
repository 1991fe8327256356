import { CriticalMethod, Family, Section } from '../model/section';
import { most, TRACE } from '../numerics/basics';
import { twoThirdsPower } from '../numerics/powers';
import { settings } from '../run';
import { radiusOfArea } from './by-area';
import { areaAt, perimeterAt, pipePerimeter, widthAt } from './by-depth';
import { segmentArea } from './circle';
import { CRITICAL_STEPS, criticalFlowAt } from './critical-depth';
import { lastRow, lookUp } from './tables';

/** A standard shape's peak factor is published; that of a surveyed one is the largest in its tables. */
function findFactors(s: Section): void {
  s.fullFactor = s.fullArea * Math.pow(s.fullRadius, s.exponent);
  let peak = s.maxFactor;
  const findsArea = s.areaAtMaxFactor === 0;
  for (let row = 0; s.maxFactor === 0 && row < s.areas.length; row += 3) {
    const factor = s.areas[row] * twoThirdsPower(s.radii[row]);
    if (factor > peak && findsArea) s.areaAtMaxFactor = s.areas[row];
    peak = most(peak, factor);
  }
  s.maxFactor = peak * s.fullFactor;
}

/** Works out what follows from a section's dimensions. Its peak factor and the area there arrive as fractions. */
export function prepareSection(s: Section): void {
  if (s.family === Family.None) return;
  if (s.family === Family.PowerLaw || s.family === Family.Parabola)
    s.coefficient = s.maxWidth / (s.exponent + 1) / Math.pow(s.fullDepth, s.exponent);
  if (s.family === Family.Tabulated) findFactors(s);
  else if (s.family === Family.FilledCircle) {
    s.partArea = s.fullArea * lookUp(s.areas, s.partDepth / s.maxWidth);
    s.fullArea -= s.partArea;
    // EPA SWMM takes the width of the fill's surface as if the pipe were taller by the fill and held it twice.
    s.fillPerimeter =
      pipePerimeter(s, 0) - s.maxWidth * lookUp(s.widths, (2 * s.partDepth) / (s.maxWidth + s.partDepth));
  } else {
    if (s.family === Family.VeeBottom) s.partArea = areaAt(s, s.partDepth);
    else if (s.radius > 0) s.partArea = segmentArea(s.radius, s.partDepth);
    s.fullArea =
      s.family === Family.RoundTop
        ? areaAt(s, s.fullDepth - s.partDepth) + s.partArea
        : areaAt(s, s.fullDepth);
  }
  s.areaAtMaxFactor *= s.fullArea;
  if (s.family !== Family.Tabulated) {
    s.fullRadius = s.fullArea / perimeterAt(s, s.fullDepth, s.fullArea);
    s.fullFactor = s.fullArea * twoThirdsPower(s.fullRadius);
    if (s.family === Family.FilledCircle) s.maxFactor = 1.08 * s.fullFactor;
    else
      s.maxFactor = s.isOpen
        ? s.fullFactor
        : s.areaAtMaxFactor * twoThirdsPower(radiusOfArea(s, s.areaAtMaxFactor));
  }
  s.rowsPerFoot = <f64>lastRow(s.widths) / s.fullDepth;
  s.crownDepth = s.isOpen ? Infinity : (settings.usesSlot ? 0.985257 : 0.96) * s.fullDepth;
  if (!s.isOpen) s.crownWidth = widthAt(s, s.crownDepth);
  s.dryArea = areaAt(s, TRACE);

  if (s.criticalMethod !== CriticalMethod.Stepped) return;
  const roundness = s.fullArea / ((Math.PI / 4) * s.fullDepth * s.fullDepth);
  if (roundness < 0.5 || roundness > 2) {
    s.criticalMethod = CriticalMethod.Bracketed;
    return;
  }
  for (let step = 1; step <= CRITICAL_STEPS; step++)
    s.criticalFlows[step] = criticalFlowAt(s, <f64>step * (s.fullDepth / CRITICAL_STEPS));
}
