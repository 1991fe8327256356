import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { nodeWorkers } from '../../src/companion/workers.ts';
import { cancelledByCaller } from '../../src/tools/endpoint.ts';
import { failureOf, folderWith, host, runModel } from '../support/host.ts';
import { ENDLESS, lineOf, model } from '../support/models.ts';

describe('the copy that runs', () => {
  const ZEROS = 'MAX_TRIALS 0\nHEAD_TOLERANCE 0.0 ;old editor\nMIN_SURFAREA 0';

  test.each([
    ['CMS', ['8', '0.001524', '1.16741960064'], [null, 'm', 'm²']],
    ['GPM', ['8', '0.005', '12.566'], [null, 'ft', 'ft²']],
  ])('in %s has defaults for zero options, and nothing else changed', async (units, values, labels) => {
    const text = model({}, `FLOW_UNITS ${units}\n${ZEROS}`);
    const session = await runModel(text);
    const expected = text.replace(
      ZEROS,
      `MAX_TRIALS 8\nHEAD_TOLERANCE ${values[1]} ;old editor\nMIN_SURFAREA ${values[2]}`,
    );
    expect((await session.bytes('model')).toString()).toBe(expected);
    expect(session.run).toMatchObject({
      legacy_defaults_normalized: true,
      model_sha256: createHash('sha256').update(text).digest('hex'),
      execution_model_sha256: createHash('sha256').update(expected).digest('hex'),
      solver_option_substitutions: values.map((value, n) => ({ effective_value: value, units: labels[n] })),
    });
  });

  test('is the original where that needs nothing', async () => {
    const { run } = await runModel(model({}, `FLOW_ROUTING KINWAVE\n${ZEROS}`));
    expect(run).toMatchObject({
      execution_model_sha256: run.model_sha256,
      solver_option_substitutions: [],
      other_substitutions: [],
    });
    expect(run.run_id).toMatch(/^\d{8}T\d{6}Z$/);
  });

  test('reports every element and every check, whatever the model asks for', async () => {
    const session = await runModel(
      model({ REPORT: 'DISABLED YES\nCONTINUITY NO\nFLOWSTATS NO\nNODES J1\nLINKS NONE' }),
    );
    expect(session.run.execution_integrity.status).toBe('valid');
    expect(session.run.other_substitutions).toHaveLength(6);
    const { peak } = await session.call('get_timeseries', {
      object_type: 'link',
      object_id: 'P2',
      variable: 'flow',
    });
    expect(peak).toBeCloseTo(0.1, 2);
  });

  test('has the documented defaults for options that the model omits', async () => {
    const session = await runModel(model().replace('VARIABLE_STEP 0.75\nINERTIAL_DAMPING PARTIAL\n', ''));
    expect(await session.bytes('results')).toEqual(await (await runModel(model())).bytes('results'));
    expect(session.run.other_substitutions.map(({ option }) => option)).toEqual([
      'VARIABLE_STEP',
      'INERTIAL_DAMPING',
    ]);
  });

  test.each(['MAX_TRIALS -1', 'HEAD_TOLERANCE small', 'MIN_SURFAREA 1,167'])(
    'is not made for %s',
    async (option) => {
      const text = model({}, option);
      expect(await failureOf(runModel(text))).toMatchObject({
        code: 'INVALID_OPTION',
        errors: [{ line: lineOf(text, option), line_text: option }],
      });
    },
  );
});

describe("the engine's errors", () => {
  test.each([
    [
      '209',
      'link',
      'P2',
      { CONDUITS: 'P1 J1 J2 100 0.013 0 0\nP2 J2 Nowhere 100 0.013 0 0' },
      'P2 J2 Nowhere',
    ],
    ['211', 'node', 'J2', { JUNCTIONS: 'J1 102 3\nJ2 101,5 3' }, 'J2 101,5'],
    ['117', 'link', 'P2', { XSECTIONS: 'P1 CIRCULAR 0.45 0 0 0' }, 'P2 J2 Out'],
    ['138', 'node', 'J2', { JUNCTIONS: 'J1 102 3\nJ2 101 3 9' }, 'J2 101 3 9'],
    ['173', 'time_series', 'Storm', { TIMESERIES: 'Storm 1:00 36\nStorm 0:00 36' }, 'Storm 1:00'],
    ['145', null, null, { JUNCTIONS: 'J1 102 3\nJ2 101 3\nOut 100 3', OUTFALLS: null }, '[JUNCTIONS]'],
    ['191', 'option', 'END_DATE', { OPTIONS: 'START_DATE 06/02/2024\nEND_DATE 06/01/2024' }, 'END_DATE'],
    ['205', null, null, { EXTRAS: 'x 1' }, '[EXTRAS]'],
  ])('%s points at its element and its line', async (code, element_type, element_id, sections, text) => {
    const broken = model(sections);
    const failure = await failureOf(runModel(broken));
    expect(failure.code).toBe('ENGINE_ERROR');
    expect(failure.errors).toContainEqual(
      expect.objectContaining({ code, element_type, element_id, line: lineOf(broken, text) }),
    );
  });

  test('a no-break space is named', async () => {
    const session = await (await host()).upload(model({ JUNCTIONS: 'J1 102 3\nJ2 101\u00a03' }));
    expect((await failureOf(session.call('run_simulation'))).message).toContain('no-break space');
  });

  test('the line can be read, and the report is kept', async () => {
    const session = await (await host()).upload(model({ JUNCTIONS: 'J1 102 3\nJ2 101,5 3' }));
    const { errors, message } = await failureOf(session.call('run_simulation'));
    expect(message).toContain('decimal mark');
    expect((await session.call('read_lines', { offset: errors[0].line - 1, limit: 1 })).rows).toEqual([
      { line: errors[0].line, text: 'J2 101,5 3' },
    ]);
    expect(
      (await session.call('read_lines', { file: 'report' })).rows.map(({ text }) => text).join(),
    ).toContain('ERROR 211');
  });
});

describe('a long run', () => {
  test('reports progress, outlives its call, is joined and not doubled, and can be cancelled', async () => {
    const session = await (await host()).upload(ENDLESS);
    const first = await session.call('run_simulation', { wait_seconds: 0 });
    expect(first.simulation).toBe('running');
    expect(await failureOf(session.call('get_node_results'))).toMatchObject({
      code: 'RUN_IN_PROGRESS',
      run_id: first.run_id,
    });

    const [leave, fractions] = [new AbortController(), []];
    const onProgress = (fraction) => fraction > 0 && fractions.push(fraction) > 2 && leave.abort();
    expect(await session.call('run_simulation', {}, { onProgress, signal: leave.signal })).toMatchObject({
      simulation: 'running',
      run_id: first.run_id,
    });
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));

    expect(await session.call('cancel_run')).toMatchObject({ status: 'cancelled', run_id: first.run_id });
    expect((await session.call('get_session')).runs).toHaveLength(1);
  });

  test('stops when the call that began it is cancelled', async () => {
    const session = await (await host()).upload(ENDLESS);
    const stop = new AbortController();
    const call = session.call(
      'run_simulation',
      {},
      { signal: stop.signal, onProgress: () => stop.abort(cancelledByCaller()) },
    );
    expect(await failureOf(call)).toMatchObject({ code: 'CANCELLED' });
  });

  test('stops at its time limit', async () => {
    const session = await (await host()).upload(ENDLESS);
    expect(await failureOf(session.call('run_simulation', { time_limit_seconds: 1 }))).toMatchObject({
      code: 'TIME_LIMIT',
    });
  });

  test('is one run for two hosts on a workspace, and either can cancel it', async () => {
    const first = await host();
    const second = await host({}, { workspace: first.workspace });
    const { id: session_id } = await first.upload(ENDLESS);
    const started = await Promise.all(
      [first, second].map((each) => each.call('run_simulation', { session_id, wait_seconds: 0 })),
    );
    expect(started[0].run_id).toBe(started[1].run_id);
    const third = await host({}, { workspace: first.workspace });
    expect(await third.call('cancel_run', { session_id })).toMatchObject({ status: 'cancelled' });
  });

  test('ends with its session', async () => {
    const tools = await host();
    const session = await tools.upload(ENDLESS);
    await session.call('run_simulation', { wait_seconds: 0 });
    expect(await session.call('close_session')).toEqual({ session_id: session.id, deleted: true });
    expect((await tools.call('list_sessions')).sessions).toEqual([]);
  });
});

test('finished inputs run again only when asked, and give the same bytes', async () => {
  const session = await runModel(model());
  const before = await session.bytes('results');
  expect((await session.call('run_simulation')).run_id).toBe(session.run.run_id);
  expect((await session.call('run_simulation', { rerun: true })).run_id).not.toBe(session.run.run_id);
  expect(await session.bytes('results')).toEqual(before);
});

test('a worker that crashes fails its own run only', async () => {
  const broken = await host(
    {},
    {
      engine: nodeWorkers(
        pathToFileURL(
          `${folderWith({ 'solver-worker.js': 'throw new Error("boom")', 'solver.wasm': '\0asm\x01\0\0\0' })}/`,
        ),
      ).engine,
    },
  );
  const session = await broken.upload(model());
  expect(await failureOf(session.call('run_simulation'))).toMatchObject({
    code: 'ENGINE_CRASHED',
    message: expect.stringContaining('boom'),
  });
  const sound = await host({}, { workspace: broken.workspace });
  expect((await sound.call('run_simulation', { session_id: session.id })).simulation).toBe('completed');
});

test('a run on 5.2.2 of a model that uses what EPA has corrected since says so', async () => {
  const session = await runModel(model({ LOSSES: 'P1 0 0 0 NO 5' }));
  expect(session.run.note ?? '').not.toContain('corrected');
  expect((await session.call('run_simulation', { second_run: true })).note).toContain(
    '5.2.4 corrected conduit seepage',
  );
});
