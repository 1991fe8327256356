<script lang="ts">
  import type { Snippet } from 'svelte';
  import { toCsv } from '../../core/csv.ts';
  import { columnLabel, sortedBy, type Row, type Table } from '../../core/table.ts';
  import { counted } from '../../core/text.ts';
  import type { ElementKind, ElementRef } from '../../swmm/elements.ts';
  import { download } from '../download.ts';
  import { route, selecting } from '../state/route.svelte.ts';
  import ElementLink from './ElementLink.svelte';
  import Icon from './Icon.svelte';
  import Placeholder from './Placeholder.svelte';
  import StatusBadge from './StatusBadge.svelte';
  import { formatCell, formatCoded } from './format.ts';
  import { filterRows } from './row-filter.ts';
  import { Scroller } from './scroller.svelte.ts';

  const ROW_HEIGHT = 30;
  const SAMPLED_ROWS = 300;
  const BADGES = ['status', 'simulation_status', 'base_verdict', 'verdict', 'severity', 'level'];
  const LINKED: Partial<Record<string, ElementKind>> = {
    node_id: 'node',
    from_node: 'node',
    to_node: 'node',
    link_id: 'link',
    subcatchment_id: 'subcatchment',
    Node: 'node',
    Link: 'link',
  };

  const {
    table,
    hasKeysAsHeads = false,
    children,
  }: { table: Table; hasKeysAsHeads?: boolean; children?: Snippet } = $props();
  let filter = $state('');
  let order = $state<{ key: string; direction: 'asc' | 'desc' }>();

  /** In characters. A capital is wider than most. */
  const widthOf = (text: string): number => text.length + (text.match(/[A-Z]/g)?.length ?? 0) / 4;
  const sorted = $derived(order ? sortedBy(table.rows, order.key, order.direction) : table.rows);
  const rows = $derived(filterRows(sorted, table.columns, filter));
  const scroller = new Scroller(ROW_HEIGHT, () => rows.length);
  // Widths come from a sample, so that columns hold still while rows scroll through them.
  const columns = $derived.by(() => {
    const stride = Math.ceil(table.rows.length / SAMPLED_ROWS);
    const sample = table.rows.filter((_, index) => index % stride === 0);
    return table.columns.map((column) => {
      const label = hasKeysAsHeads ? column.key : columnLabel(column.key);
      const longest = Math.max(
        ...label.split(' ').map((word) => word.length + 1),
        label.length / 2 + 2,
        ...sample.map((row) => widthOf(formatCell(row[column.key])) + (BADGES.includes(column.key) ? 4 : 1)),
      );
      const known = sample.map((row) => row[column.key]).find((cell) => cell !== null && cell !== undefined);
      const isNumeric = known === undefined ? column.unit !== undefined : typeof known === 'number';
      return {
        ...column,
        label,
        isNumeric,
        width: 24 + 7.6 * Math.min(longest, column === table.columns.at(-1) ? 300 : 70),
      };
    });
  });
  const example = $derived(
    columns.findLast(({ key }) => key.endsWith('ratio')) ?? columns.find(({ isNumeric }) => isNumeric),
  );

  function elementIn(row: Row, key: string): ElementRef | undefined {
    const [kind, id] = [LINKED[key === 'element_id' ? String(row.element_type) : key], row[key]];
    return kind && typeof id === 'string' && !row.is_total ? { kind, id } : undefined;
  }

  function sortBy(key: string, isNumeric: boolean): void {
    const first = isNumeric ? 'desc' : 'asc';
    const isAgain = order?.key === key && order.direction === first;
    order = { key, direction: isAgain === isNumeric ? 'asc' : 'desc' };
  }
</script>

<div class="toolbar row">
  {@render children?.()}
  <input
    type="search"
    aria-label="Filter rows"
    placeholder={example && example.key.length <= 14 ? `Filter, as in ${example.key} > 1` : 'Filter'}
    title={example && `Words, and comparisons such as ${example.key} > 1`}
    bind:value={filter}
  />
  <span class="muted push" role="status">
    {rows.length < table.rows.length ? `${rows.length.toLocaleString('en-US')} of ` : ''}{counted(
      table.rows.length,
      'row',
    )}
  </span>
  <button onclick={() => download(`${table.name}.csv`, new Blob([toCsv({ columns: table.columns, rows })]))}>
    <Icon name="download" /> CSV
  </button>
</div>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a scrolling region must take the keyboard) -->
<div class="scroll" role="region" aria-label={table.title} tabindex="0" {@attach scroller.attach}>
  <table aria-rowcount={rows.length + 1} style:width="{columns.reduce((sum, { width }) => sum + width, 0)}px">
    <thead>
      <tr aria-rowindex={1}>
        {#each columns as { key, label, unit, isNumeric, width }, index (index)}
          {const direction = $derived(order?.key === key ? order.direction : undefined)}
          <th
            class={{ numeric: isNumeric }}
            style:width="{width}px"
            aria-sort={direction && (direction === 'asc' ? 'ascending' : 'descending')}
          >
            <button title={key} onclick={() => sortBy(key, isNumeric)}>
              {label}{direction ? (direction === 'asc' ? '\u00a0↑' : '\u00a0↓') : ''}
              <small class="muted">{unit ?? '\u00a0'}</small>
            </button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      <tr aria-hidden="true" style:height="{scroller.window.above}px"></tr>
      {#each rows.slice(scroller.window.first, scroller.window.end) as row, offset (row)}
        {const subject = $derived(columns.map(({ key }) => elementIn(row, key)).find(Boolean))}
        <tr
          aria-rowindex={scroller.window.first + offset + 2}
          class={{
            selected: subject && subject.kind === route.selected?.kind && subject.id === route.selected.id,
          }}
          style:height="{ROW_HEIGHT}px"
          onclick={({ target }) => {
            if (subject && !(target instanceof HTMLAnchorElement)) route.go(selecting(subject));
          }}
        >
          {#each columns as { key, isNumeric }, index (index)}
            {const element = $derived(elementIn(row, key))}
            {const cell = $derived(row[key])}
            <td
              class={{ numeric: isNumeric }}
              title={typeof cell === 'string' && cell.length > 20 ? cell : undefined}
            >
              {#if element}<ElementLink {...element} />
              {:else if BADGES.includes(key) && typeof cell === 'string'}<StatusBadge status={cell} />
              {:else}{formatCoded(key, cell)}{/if}
            </td>
          {/each}
        </tr>
      {/each}
      <tr aria-hidden="true" style:height="{scroller.window.below}px"></tr>
    </tbody>
  </table>
  {#if rows.length === 0}
    <Placeholder title={table.rows.length === 0 ? 'This table has no rows' : 'No row matches the filter'} />
  {/if}
</div>

<style>
  input {
    width: 270px;
  }

  .scroll {
    flex: 1;
    min-height: 0;
    overflow: auto;
    overflow-anchor: none;
  }

  table {
    table-layout: fixed;
    border-spacing: 0;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
  }

  thead {
    position: sticky;
    top: 0;
    z-index: 1;
  }

  th,
  td {
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    text-align: left;
  }

  th {
    padding: 0;
    background: var(--raised);
    vertical-align: bottom;
  }

  td {
    padding: 0 10px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  :is(th, td):first-child {
    position: sticky;
    left: 0;
  }

  th button {
    display: block;
    width: 100%;
    border: 0;
    background: none;
    font-weight: 600;
    line-height: 1.25;
    text-align: inherit;
    white-space: normal;
  }

  small {
    display: block;
    font-weight: 400;
  }

  .numeric {
    text-align: right;
  }

  tr:hover td {
    background: var(--raised);
  }

  tr.selected td {
    background: var(--accent-wash);
  }
</style>
