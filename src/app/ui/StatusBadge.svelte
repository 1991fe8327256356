<script lang="ts" module>
  const TONES = {
    good: ['valid', 'ok', 'complete', 'within', 'reproduced', 'accept', 'pass'],
    caution: [
      'limited',
      'warning',
      'surcharged',
      'near_capacity',
      'near_full',
      'high_velocity',
      'interrupted',
      'near_limit',
      'review',
      'medium',
      'reopened',
      'to_review',
      'out_of_date',
      'numbers_reproduced',
    ],
    bad: [
      'invalid',
      'fail',
      'error',
      'flooded',
      'full',
      'failed',
      'exceeds',
      'critical',
      'high',
      'discrepancy',
      'unmatched',
      'altered',
      'not_reproduced',
    ],
  };

  export function toneOf(status: string): string {
    return Object.entries(TONES).find(([, statuses]) => statuses.includes(status))?.[0] ?? '';
  }
</script>

<script lang="ts">
  import { columnLabel } from '../../core/table.ts';

  const { status }: { status: string } = $props();
</script>

<span class="badge {toneOf(status)}">{status === 'ok' ? 'OK' : columnLabel(status)}</span>
