import { cubeRoot, threeThirteenthsPower, twoThirdsPower } from '../numerics/powers';

// A circle below 4 % of its area, where its tables are too coarse (Reference Manual II, 5.1). With θ the angle that the
// water subtends, the fraction of the area is (θ - sin θ) / 2π. Each relation is inverted as a power series in its
// leading term, in place of an iteration.
export const SHALLOW_AREA: f64 = 0.04;
export const SHALLOW_FACTOR: f64 = 0.015;

export function angleOfArea(fraction: f64): f64 {
  const t = cubeRoot(12 * Math.PI * fraction);
  const s = t * t;
  return (
    t *
    (1 +
      s *
        (1.0 / 60 +
          s *
            (1.0 / 1400 +
              s *
                (1.0 / 25200 +
                  s * (2.4930426716e-6 + s * (1.683039183e-7 + s * (1.19116679e-8 + s * 8.7168609e-10)))))))
  );
}

/** sin²(θ/4). */
export function depthOfAngle(angle: f64): f64 {
  const s = (angle * angle) / 4;
  return (
    (s / 4) * (1 - s * (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 20160 - s * (1.0 / 1814400 - s / 239500800)))))
  );
}

export function shallowFactor(fraction: f64): f64 {
  return fraction <= 0 ? 0 : fraction * twoThirdsPower((2 * Math.PI * fraction) / angleOfArea(fraction));
}

export function shallowAreaOfFactor(fraction: f64): f64 {
  const t = threeThirteenthsPower(124.479686 * fraction);
  const s = t * t;
  const ratio =
    1 +
    s *
      (1.0 / 52 +
        s *
          (9.474499859e-4 +
            s *
              (6.065419897e-5 +
                s * (4.40052687e-6 + s * (3.4365379e-7 + s * (2.817323e-8 + s * 2.39076e-9))))));
  // The factor is area^(5/3) / θ^(2/3), so the area goes with ratio^(2/5) times its leading term.
  const gain = ratio - 1;
  return ((t * s) / (12 * Math.PI)) * (1 + gain * (0.4 - gain * (0.12 - gain * (0.064 - gain * 0.0416))));
}

/** Of a circular segment of the given height. */
export function segmentAngle(radius: f64, height: f64): f64 {
  return 2 * Math.acos(1 - height / radius);
}

export function segmentArea(radius: f64, height: f64): f64 {
  const angle = segmentAngle(radius, height);
  return 0.5 * radius * radius * (angle - Math.sin(angle));
}

export function chordOf(radius: f64, height: f64): f64 {
  return 2 * sqrt(height * (2 * radius - height));
}
