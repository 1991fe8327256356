<script lang="ts">
  import { z } from 'zod';
  import { decodeBase64 } from '../../core/bytes.ts';
  import { baseName } from '../../core/paths.ts';
  import { columnLabel } from '../../core/table.ts';
  import { readStamp } from '../../core/time.ts';
  import type { TraceEntry } from '../../core/trace.ts';
  import { drawLines, type LineChart } from '../../figures/lines.ts';
  import { actions } from '../state/actions.svelte.ts';
  import Chart from '../ui/Chart.svelte';

  /** What a call gives that is better seen than told: a series, a picture, files to save, or a review to make. */
  const { entry, result }: { entry: TraceEntry; result: unknown } = $props();
  const read = <T,>(schema: z.ZodType<T>): T | undefined => schema.safeParse(result).data;
  const pair = z.object({ docx: z.string(), zip: z.string() });

  const series = $derived(
    read(
      z.object({
        variable: z.string(),
        object_id: z.string().optional(),
        name: z.string().optional(),
        unit: z.string().optional(),
        units: z.object({ v: z.string().optional() }).optional(),
        points: z.array(z.object({ t: z.string(), v: z.number().nullable() })).min(2),
      }),
    ),
  );
  const chart = $derived.by((): LineChart | undefined => {
    const x = series?.points.map(({ t }) => readStamp(t) ?? NaN);
    if (!series || !x?.every(Number.isFinite)) return undefined;
    const title = series.object_id ?? series.name ?? '';
    const lines = [{ label: title, x, y: series.points.map(({ v }) => v ?? NaN), look: 'series' as const }];
    return {
      title,
      xTitle: '',
      yTitle: columnLabel(series.variable),
      unit: series.unit ?? series.units?.v ?? '',
      isTime: true,
      lines,
    };
  });
  const picture = $derived(read(z.object({ png_base64: z.string() }))?.png_base64);
  const report = $derived(read(z.object({ session_id: z.string(), files: pair, sha256: pair })));
  const review = $derived(
    read(z.object({ review_url: z.string() }))?.review_url ??
      read(z.object({ error: z.object({ review_url: z.string() }) }))?.error.review_url,
  );

  function show(image: HTMLImageElement): () => void {
    image.src = URL.createObjectURL(
      new Blob([new Uint8Array(decodeBase64(picture ?? '') ?? [])], { type: 'image/png' }),
    );
    return () => URL.revokeObjectURL(image.src);
  }
</script>

{#if chart}<div class="pane chart">
    <Chart name={chart.title} draw={(canvas) => drawLines(chart, canvas)} />
  </div>{/if}
{#if picture}<img alt="The plot that {entry.tool} drew" {@attach show} />{/if}
{#if report}
  <div class="row">
    {#each ['docx', 'zip'] as const as type (type)}
      {const name = $derived(baseName(report.files[type]))}
      <button onclick={() => actions.download(report.session_id, { name, sha256: report.sha256[type] })}>
        {name}
      </button>
    {/each}
  </div>
{/if}
{#if review}<a class="callout caution" href={new URL(review).hash}>Review the agent's changes</a>{/if}

<style>
  .chart {
    height: 270px;
  }
  img {
    max-width: 100%;
  }
</style>
