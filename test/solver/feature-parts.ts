/** Small models of our own, each for a feature or an option, with the files that they need. */
export const FEATURES = {};

export const STORM = [0.1, 0.3, 0.6, 1.4, 3.2, 1.1, 0.5, 0.2, 0, 0, 0.4, 0.8];
export const series = (name, step, values) =>
  values.map((value, at) => `${name} ${at * step} ${value}`).join('\n');
export const months = (...values) =>
  Array.from({ length: 12 }, (_, at) => values[at % values.length]).join(' ');
export const each = (items, line) => items.map(line).join('\n');

export function add(name, options, text, files = {}) {
  const settings = {
    START_DATE: '05/31/2024',
    START_TIME: '22:00',
    END_DATE: '06/01/2024',
    END_TIME: '06:00',
    REPORT_STEP: '0:05',
    WET_STEP: '0:01',
    DRY_STEP: '0:30',
    ROUTING_STEP: 5,
    ...options,
  };
  const model = `[OPTIONS]\n${each(Object.entries(settings), (pair) => pair.join(' '))}\n${text}\n[REPORT]\nSUBCATCHMENTS ALL\nNODES ALL\nLINKS ALL\n`;
  FEATURES[name] = { model: model.replaceAll('; ', '\n'), files };
}

const FLOOD = `[TIMESERIES]; ${series('flood', 1, [0, 0.05, 0.5, 1, 0.4, 0.02, 0])}`;
export const RAIN = `[RAINGAGES]; g INTENSITY 0:15 1.2 TIMESERIES storm; [TIMESERIES]; ${series('storm', 0.25, STORM)}`;
export const DRAIN = `[JUNCTIONS]; j 10 6; [OUTFALLS]; out 8 FREE; [CONDUITS]; c j out 300 0.013 0 0; [XSECTIONS]; c CIRCULAR 4 0 0 0`;
export const land = (id, { outlet = 'j', soil = '3 0.4 4 5 0', route = 'OUTLET', pack = '' } = {}) =>
  `[SUBCATCHMENTS]; ${id} g ${outlet} 4 40 300 1.5 800 ${pack}; [SUBAREAS]; ${id} 0.013 0.2 0.06 0.2 25 ${route}; [INFILTRATION]; ${id} ${soil}`;
/** A reach of its own for each item, fed by the flood. */
export const reaches = (items, peak, link, node = (at) => `[JUNCTIONS]; u${at} 12 12`, end = () => 'FREE') =>
  `${FLOOD}; ${each(items, (item, at) => `${node(at, item)}; [OUTFALLS]; d${at} 10 ${end(item)}; [INFLOWS]; u${at} FLOW flood FLOW 1 ${peak}; ${link(item, at)}`)}`;
export const pipe = (at, section, offsets = '0 0') =>
  `[CONDUITS]; l${at} u${at} d${at} 400 0.014 ${offsets}; [XSECTIONS]; l${at} ${section}`;
export const pond = (at) => `[STORAGE]; u${at} 12 8 0 FUNCTIONAL 200 1 600 0 0`;
