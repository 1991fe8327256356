import { toBase64 } from '@exodus/bytes/base64.js';
import { withPress } from '../../report/press.ts';
import { z } from 'zod';
import { createHasher } from '../../core/bytes.ts';
import { safeFileName } from '../../core/paths.ts';
import { chosenStep, sectionTable } from '../../ras/analysis/section-table.ts';
import { locator, meshesNamed } from '../../ras/analysis/series.ts';
import { geometryFor } from '../../ras/describe.ts';
import { type Feature, geoJson, sectionFeatures, wetCellFeatures } from '../../ras/geojson.ts';
import { cellResults } from '../../ras/hdf/cells.ts';
import { sectionResults } from '../../ras/hdf/sections.ts';
import { rasSessions } from '../../ras/project.ts';
import { deliver, outputDir } from '../deliver.ts';
import { anyCase, CREATES, sessionId, tool } from '../tool.ts';
import { moment, openResults, origin, planName, wetDepth } from './context.ts';
import { drawPlot } from './plots.ts';
import { openOther, otherPlan } from './series.ts';

const written = { path: z.string(), sha256: z.string(), size_bytes: z.number() };

export const RAS_OUTPUT_TOOLS = {
  ras_plot: tool({
    title: 'Plot HEC-RAS results',
    description:
      'A PNG, as image content and as a file: a hydrograph at a place, a water-surface profile of a reach, a cross section, ' +
      'or a 2D depth map. With another plan, that plan is overlaid, and the map shows the difference.',
    annotations: CREATES,
    onlyExports: true,
    input: z.strictObject({
      session_id: sessionId,
      plot: anyCase(z.enum(['hydrograph', 'profile', 'cross_section', 'depth_map'])),
      plan: planName,
      ...otherPlan,
      ...locator.shape,
      variable: z.string().max(100).optional(),
      ...moment,
      other_profile: z.string().max(100).optional().describe("The other plan's, where its name differs"),
      wet_depth: wetDepth,
      output_dir: outputDir,
    }),
    output: z.object({
      ...origin,
      title: z.string(),
      ...written,
      png_base64: z.string().optional().describe('Over MCP it is image content instead'),
    }),
    async run(args, context) {
      const base = await openResults(context, args.session_id, args.plan);
      const isPair = args.other_plan !== undefined || args.other_session_id !== undefined;
      const other = isPair ? await openOther(context, base, args.session_id, args) : undefined;
      const { title, svg } = await drawPlot(
        other ? [base, other] : [base],
        { ...args, at: args.profile ?? args.time },
        args.wet_depth,
      );
      const png = await withPress(context, (press) => press.png(svg));
      const file = await deliver(
        context,
        args.session_id,
        args.output_dir,
        'figure',
        `${safeFileName(`${base.project.base} ${title.replaceAll('/', ' ')}`)} ${(await createHasher()).update(png).digest().slice(0, 8)}.png`,
        png,
      );
      return {
        ...base.origin,
        title,
        path: file.path,
        sha256: file.sha256,
        size_bytes: file.bytes,
        png_base64: toBase64(png),
      };
    },
  }),

  ras_export_geojson: tool({
    title: 'Export GeoJSON',
    description:
      "Writes cross sections with their results, or the wet cells of a 2D area, in the model's own coordinates with its projection, so that QGIS places them.",
    annotations: CREATES,
    onlyExports: true,
    input: z.strictObject({
      session_id: sessionId,
      layer: anyCase(z.enum(['cross_sections', 'wet_cells'])),
      plan: planName,
      geometry: z.string().max(260).optional().describe('For cross sections without results'),
      area: z.string().max(60).optional().describe('By default every 2D flow area'),
      ...moment,
      wet_depth: wetDepth,
      epsg: z
        .int()
        .min(1000)
        .max(999_999)
        .optional()
        .describe('Where the model states no projection, or a wrong one'),
      output_dir: outputDir,
    }),
    output: z.object({ ...written, is_georeferenced: z.boolean(), note: z.string().optional() }),
    async run(
      { session_id, layer, plan, geometry, area, profile, time, wet_depth, epsg, output_dir },
      context,
    ) {
      const project = await rasSessions(context).open(session_id);
      const opened =
        geometry === undefined || layer === 'wet_cells'
          ? await openResults(context, session_id, plan)
          : undefined;
      const layers: Iterable<Feature>[] = [];
      if (opened) {
        const { results } = opened;
        const step = chosenStep(results, profile ?? time);
        if (layer === 'cross_sections')
          layers.push(
            sectionFeatures(sectionResults(results).sections, (await sectionTable(results, step)).rows),
          );
        else
          for (const mesh of meshesNamed(results, area))
            layers.push(await wetCellFeatures(cellResults(results)(mesh), step, wet_depth));
      } else layers.push(sectionFeatures((await geometryFor(project, { geometry })).geometry.sections));
      const projection = epsg
        ? `urn:ogc:def:crs:EPSG::${epsg}`
        : (opened?.results.projection ?? (await project.projection()));
      const name = safeFileName(`${project.base}_${opened?.id ?? geometry ?? ''}_${layer}`);
      const features = (function* () {
        for (const each of layers) yield* each;
      })();
      const file = await deliver(
        context,
        session_id,
        output_dir,
        'export',
        `${name}.geojson`,
        geoJson(name, projection, features),
      );
      const note = projection
        ? undefined
        : "The model states no projection, so the file is in the model's own coordinates. Give `epsg`, or set the layer's system in the GIS.";
      return {
        path: file.path,
        sha256: file.sha256,
        size_bytes: file.bytes,
        is_georeferenced: projection !== null,
        note,
      };
    },
  }),
};
