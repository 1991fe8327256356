<script lang="ts" module>
  /** Strokes on a 20 by 20 grid. */
  const PATHS = {
    overview: 'M3 3h6v8H3zM11 3h6v4h-6zM11 9h6v8h-6zM3 13h6v4H3z',
    map: 'M2.5 5l5-2 5 2 5-2v12l-5 2-5-2-5 2zM7.5 3v12M12.5 5v12',
    profile: 'M2 5l16 4M2 12l16 4M5 3v10M15 6v10',
    tables: 'M3 4h14v12H3zM3 8h14M3 12h14M8 4v12',
    files: 'M5 2.5h7l3.5 3.5v11.5H5zM11.5 2.5v4h4M7.5 10.5h5M7.5 13.5h5',
    activity: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15zM10 6v4l3 2',
    findings: 'M5 17.5V3M5 4h10l-2.5 3.5L15 11H5',
    screening: 'M10 2.5l6.5 2.5v5c0 4-3 6.5-6.5 7.5C6.5 16.5 3.5 14 3.5 10V5zM7 10l2.2 2.2L13.5 8',
    report: 'M4.5 2.5h11v15h-11zM7.5 14v-3M10 14V8.5M12.5 14v-4M7.5 5.5h5',
    query: 'M3.5 5c0-3 13-3 13 0s-13 3-13 0v10c0 3 13 3 13 0V5M3.5 10c0 3 13 3 13 0',
    section: 'M2 4l3 6 3 1 1 5h3l1-5 3-1 2-6M5 8h11',
    series: 'M3 3v14h14M4 15c4 0 3-10 6-10s2 8 7 9',
    results: 'M3 3v14h14M7 14v-4M10.5 14V6M14 14V9',
    edit: 'M4 16l1-4 8.5-8.5 3 3L8 15zM12 5l3 3',
    computer: 'M3 4h14v9H3zM7 16.5h6M10 13v3.5',
    paired: 'M3 4h14v9H3zM7 16.5h6M10 13v3.5M7.5 8.5l2 2 3-4',
    compare: 'M7 3v14M13 3v14M3 7l4-4M17 13l-4 4',
    messages: 'M3 4h14v10H9l-4 3v-3H3zM6 7.5h8M6 10.5h5',
    hdf: 'M3 3h6v4H3zM11 8h6v3.5h-6zM11 13.5h6V17h-6zM6 7v8h5M6 10h5',
    scenarios: 'M3 10h4c3 0 3-5.5 6-5.5h4M7 10c3 0 3 5.5 6 5.5h4M7 10h10',
    play: 'M6 4l10 6-10 6z',
    pause: 'M7 4v12M13 4v12',
    close: 'M5 5l10 10M15 5L5 15',
    download: 'M10 3v10M6 9.5l4 4 4-4M4 16.5h12',
    upload: 'M10 13V3M6 6.5l4-4 4 4M3.5 12.5v4h13v-4',
    trash: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6',
    sun: 'M10 7a3 3 0 100 6 3 3 0 000-6zM10 2v2M10 16v2M2 10h2M16 10h2M4.3 4.3l1.4 1.4M14.3 14.3l1.4 1.4M4.3 15.7l1.4-1.4M14.3 5.7l1.4-1.4',
    moon: 'M16.5 12A7 7 0 018 3.5a7 7 0 108.5 8.5z',
    lock: 'M4.5 9h11v8h-11zM7 9V6a3 3 0 016 0v3',
    agent: 'M7 2.5v4M13 2.5v4M4.5 6.5h11V10a5.5 5.5 0 01-11 0zM10 15.5v2.5',
    plus: 'M10 4v12M4 10h12',
    minus: 'M4 10h12',
    fit: 'M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4',
  };
  export type IconName = keyof typeof PATHS;
</script>

<script lang="ts">
  const { name, size = 18 }: { name: IconName; size?: number } = $props();
</script>

<svg width={size} height={size} viewBox="0 0 20 20" aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
