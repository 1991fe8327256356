import { join } from 'node:path';
import { ORIGIN } from '../build/synthetic/creek.ts';
import { HdfWriter } from '../build/synthetic/hdf-writer.ts';
import { gridMesh } from '../build/synthetic/mesh.ts';
import { PLANS } from '../build/synthetic/project-text.ts';
import { writeGeometry, writeUnsteady } from '../build/synthetic/results.ts';
import { hmsBlock } from '../build/synthetic/watershed.ts';
import { certain } from '../src/core/errors.ts';

/** A metric tree of pipes, each draining a lot, under an hour of rain. */
export function treeModel(links: number, options: string): string {
  const each = (line: (n: number) => string): string =>
    Array.from({ length: links }, (_, n) => line(n + 1)).join('\n');
  const level = (n: number): number => Math.floor(Math.log2(n));
  const diameter = (n: number): string => (0.25 * (links / 2 ** level(n)) ** 0.375).toFixed(2);
  return `[OPTIONS]
FLOW_UNITS LPS
FLOW_ROUTING KINWAVE
START_DATE 06/01/2025
END_DATE 06/01/2025
END_TIME 03:00
ROUTING_STEP 30
REPORT_STEP 00:05:00
${options}
[RAINGAGES]
RG INTENSITY 0:20 1 TIMESERIES Storm
[SUBCATCHMENTS]
${each((n) => `S${n} RG J${n} 0.2 60 40 2 0`)}
[SUBAREAS]
${each((n) => `S${n} 0.015 0.25 1.6 3.2 25 OUTLET`)}
[INFILTRATION]
${each((n) => `S${n} 75 7.5 4 7 0`)}
[JUNCTIONS]
${each((n) => `J${n} ${101 + level(n)} ${3 + Number(diameter(n))}`)}
[OUTFALLS]
J0 100 FREE
[CONDUITS]
${each((n) => `C${n} J${n} J${n >> 1} 100 0.013 0 0`)}
[XSECTIONS]
${each((n) => `C${n} CIRCULAR ${diameter(n)} 0 0 0`)}
[TIMESERIES]
Storm 0:00 20 0:20 60 0:40 15
[REPORT]
SUBCATCHMENTS ALL
NODES ALL
LINKS ALL
`;
}

/** Ten pipes under a storm every five days, reported every 15 minutes. */
export function continuousModel(years: number): string {
  const days = Math.round(365.25 * years);
  const end = new Date(Date.UTC(2025, 5, 1 + days)).toLocaleDateString('en-US', { timeZone: 'UTC' });
  const storms = Array.from({ length: days / 5 }, (_, at) =>
    [0, 1, 2]
      .map((third) => `Storm ${120 * at}:${20 * third} ${5 + ((7 * at + 11 * third) % 40)}`)
      .join('\n'),
  );
  return treeModel(10, `END_DATE ${end}\nROUTING_STEP 60\nREPORT_STEP 00:15:00`).replace(
    /^Storm .*/m,
    storms.join('\n'),
  );
}

/** HEC-RAS results on a mesh of 500 rows. `padding` is in blocks of 4 MiB. */
export async function writePlan(
  folder: string,
  columns: number,
  steps: number,
  padding = 0,
): Promise<string> {
  const [path, filler] = [join(folder, 'a.p01.hdf'), new Float32Array(2 ** 20)];
  const mesh = gridMesh(columns, 500, 1200 / Math.max(columns, 1000), ORIGIN);
  await HdfWriter.write(path, (out) => {
    // First, so that what is read lies beyond 4 GiB.
    if (padding > 0) out.rows('/Padding', padding, filler.length, () => filler, false);
    writeGeometry(out, mesh);
    writeUnsteady(out, certain(PLANS[0]), 110, mesh, steps, { hasVelocity: false });
  });
  return path;
}

/** Three subbasins to a reach, in a tree. */
export function basinOfSize(bytes: number): string {
  let text = hmsBlock('Basin: Large', { 'Unit System': 'Metric' });
  for (let at = 0; text.length < bytes - 500; at++) {
    const [place, reach] = [{ 'Canvas X': 1000 * Math.sin(at), 'Canvas Y': at }, at >> 2];
    text +=
      at % 4 === 0
        ? hmsBlock(`Reach: R${reach}`, place, reach > 0 ? { Downstream: `R${reach >> 1}` } : {}, {
            Route: 'Muskingum',
            'Muskingum K': 2,
            'Muskingum x': 0.2,
            'Muskingum Steps': 2,
          })
        : hmsBlock(`Subbasin: S${at}`, place, {
            Area: 1 + (at % 7),
            Downstream: `R${reach}`,
            Canopy: 'Simple',
            'Canopy Storage Capacity': 2,
            'End Canopy': '',
            LossRate: 'SCS',
            'Curve Number': 70,
            Transform: 'SCS',
            Lag: 60,
            Baseflow: 'None',
          });
  }
  return text;
}
