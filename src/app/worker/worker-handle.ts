import type { WorkerHandle } from '../../core/workers.ts';

export function handleOf(worker: Worker): WorkerHandle {
  return {
    endpoint: worker,
    onCrash: (report) => {
      worker.onerror = (event) => {
        // Left alone, the error would go on up and be taken for this worker's own.
        event.preventDefault();
        report(event.message || 'its script could not be loaded');
      };
    },
    terminate: () => worker.terminate(),
  };
}
