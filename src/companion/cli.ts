#!/usr/bin/env node
import { availableParallelism } from 'node:os';
import { text } from 'node:stream/consumers';
import { Command, InvalidArgumentError, Option } from 'commander';
import { ThalwegError, toFailure } from '../core/errors.ts';
import { formatDuration } from '../core/time.ts';
import type { Engine } from '../swmm/engines/engine.ts';
import { cancelledByCaller } from '../tools/endpoint.ts';
import { onlyChosen, TOOL_GROUPS, type ToolChoice, type ToolGroup } from '../tools/groups.ts';
import type { Companion } from './host.ts';
import { parseArguments } from './json-arguments.ts';
import { nodeWorkers } from './workers.ts';
import manifest from '../../package.json' with { type: 'json' };

const stop = new AbortController();
const DEFAULT_PORT = 7457;

const engineOption = new Option(
  '--engine <name>',
  'the SWMM engine; native is the program that SWMM_EXE names',
)
  .choices(['thalweg', 'epa', 'native'])
  .default('thalweg');
const coresOption = new Option('--cores <number>', 'how many cores runs may use')
  .argParser(count)
  .default(availableParallelism(), 'all');
const workspaceOption = new Option(
  '--workspace <dir>',
  "where sessions are kept (default: $THALWEG_WORKSPACE, or the user's data folder)",
);
const portOption = new Option('--port <number>', 'the port on 127.0.0.1; 0 takes a free one')
  .argParser(portNumber)
  .default(DEFAULT_PORT);
const tabOption = new Option('--tab', "work in the paired tab's sessions, while the person watches");

interface HostOptions extends ToolChoice {
  root?: string[];
  workspace?: string;
  engine: string;
  cores?: number;
  acceptHecRasTerms?: boolean;
  port: number;
  tab?: boolean;
}

const program = new Command('thalweg').description(manifest.description).version(manifest.version);

program
  .command('run')
  .description('run a SWMM model, with arguments as for runswmm')
  .argument('<inp>', 'the model')
  .argument('[rpt]', 'the report; without it, MODEL.rpt and MODEL.out are written')
  .argument('[out]', 'the binary results; with a report alone, the series are listed in the report')
  .addOption(engineOption)
  .addOption(coresOption)
  .option('--time-limit <seconds>', 'stop the run after this long', seconds)
  .action(
    async (
      inp: string,
      rpt: string | undefined,
      out: string | undefined,
      options: { timeLimit?: number; engine: string; cores: number },
    ) => {
      cancelOnSignals();
      const { runModel } = await import('./run-command.ts');
      if (options.timeLimit !== undefined) stopAfter(options.timeLimit);
      const started = Date.now();
      const onProgress = (fraction: number): void => {
        const left = ((Date.now() - started) / 1000) * (1 / fraction - 1);
        showProgress(fraction, `About ${formatDuration(left)} left`);
      };
      try {
        const lines = await runModel({
          inp,
          rpt,
          out,
          engine: await engineNamed(options.engine),
          cores: options.cores,
          signal: stop.signal,
          onProgress,
        }).finally(clearProgress);
        console.log(printable(lines));
      } catch (error) {
        const { message, next_step, errors = [] } = toFailure(error);
        const places = errors.map((each) => `${inp}:${each.line ?? ''}: ${each.code}: ${each.message}`);
        console.error(printable([message, ...places, next_step]));
        process.exitCode = 1;
      }
    },
  );

hostCommand('call')
  .description('call one tool and print its result as JSON')
  .argument('[tool]', 'without it, the tools are listed with their schemas')
  .argument('[json]', 'the arguments; - reads them from standard input', '{}')
  .action(async (tool: string | undefined, json: string, options: HostOptions) => {
    cancelOnSignals();
    let answer: unknown;
    try {
      // A run cannot outlive this process, so the call waits for it.
      const registry = onlyChosen((await companionFor(options, Infinity)).registry, options);
      const args = parseArguments(json === '-' ? await text(process.stdin) : json);
      const call = { caller: 'command line', signal: stop.signal, onProgress: showProgress };
      answer = tool === undefined ? { tools: await registry.list() } : await registry.call(tool, args, call);
    } catch (error) {
      answer = { error: toFailure(error) };
      process.exitCode = 1;
    }
    clearProgress();
    // A picture is of no use in a terminal. Its file is named in the result.
    console.log(
      JSON.stringify(answer, (key, value: unknown) => (key === 'png_base64' ? undefined : value), 2),
    );
  });

hostCommand('mcp')
  .description('serve the tools over MCP on standard input and output')
  .addOption(tabOption)
  .addOption(portOption)
  .action((options: HostOptions) => serveTools(options, true));

hostCommand('serve')
  .description('serve the app, MCP and REST on this computer')
  .addOption(tabOption)
  .addOption(portOption)
  .action((options: HostOptions) => serveTools(options, false));

program
  .command('pair')
  .description('print the link, code and token of a companion on this workspace')
  .addOption(workspaceOption)
  .addOption(portOption)
  .action(async ({ workspace, port }: HostOptions) => {
    const [{ companionToken }, { describePairing }] = [
      await import('./host.ts'),
      await import('./http/server.ts'),
    ];
    console.log(describePairing({ port, token: await companionToken(workspace) }));
  });

await program.parseAsync().catch((error: unknown) => {
  const { message, next_step } = toFailure(error);
  console.error(printable([message, next_step]));
  process.exit(1);
});

function hostCommand(name: string): Command {
  return program
    .command(name)
    .option(
      '--root <dir>',
      'a folder that tools may reach (repeatable; default: the working directory)',
      collect,
    )
    .addOption(workspaceOption)
    .option('--tools <groups>', `offer only these, parted by commas: ${TOOL_GROUPS.join(', ')}`, toolGroups)
    .addOption(coresOption)
    .option('--read-only', 'offer only the tools that read')
    .addOption(engineOption)
    .option(
      '--accept-hec-ras-terms',
      "you have read HEC-RAS's Terms and Conditions for Use, and agree to them",
    );
}

async function engineNamed(name: string): Promise<Engine> {
  if (name === 'native') return (await import('./native-engine.ts')).nativeEngine();
  return nodeWorkers()[name === 'epa' ? 'epaEngine' : 'engine'];
}

async function companionFor(
  { root, workspace, engine, cores, acceptHecRasTerms }: HostOptions,
  defaultWaitSeconds?: number,
): Promise<Companion> {
  const { openCompanion } = await import('./host.ts');
  const settings = {
    ...nodeWorkers(),
    engine: await engineNamed(engine),
    epaEngine: await engineNamed(process.env.SWMM_EXE ? 'native' : 'epa'),
    roots: root,
    cores,
    workspace,
    acceptHecRasTerms,
  };
  return openCompanion({ ...settings, defaultWaitSeconds });
}

async function serveTools(options: HostOptions, onStdio: boolean): Promise<void> {
  // Leaving by exit ends the programs that it has started.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(0));
  const companion = await companionFor(options);
  const bridge = options.tab
    ? new (await import('./http/tab-bridge.ts')).TabBridge(() => companion.registry.list())
    : undefined;
  const tools = onlyChosen(bridge ?? companion.registry, options);
  if (bridge || !onStdio) {
    const [{ companionToken }, { listen, describePairing }] = [
      await import('./host.ts'),
      await import('./http/server.ts'),
    ];
    const pairing = await listen(companion, tools, {
      ...options,
      token: await companionToken(options.workspace),
      bridge,
    });
    // Clients keep standard error in their logs, which is no place for the token.
    if (onStdio) console.error(`Listening on port ${pairing.port}. Run "thalweg pair" for the link.`);
    else console.log(describePairing(pairing));
  }
  if (!onStdio) return;
  // Without a port to hold it open, the process ends by itself once it has answered what it was sent.
  if (bridge) process.stdin.once('end', () => process.exit(0));
  await (await import('../mcp/stdio.ts')).serveStdio(tools);
}

function cancelOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort(cancelledByCaller()));
}

function toolGroups(value: string): ToolGroup[] {
  return value.split(',').map((name) => {
    const group = TOOL_GROUPS.find((each) => each === name.trim());
    if (group) return group;
    throw new InvalidArgumentError(`The groups are ${TOOL_GROUPS.join(', ')}.`);
  });
}

function portNumber(value: string): number {
  if (/^\d+$/.test(value) && Number(value) < 2 ** 16) return Number(value);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

function count(value: string): number {
  if (/^[1-9]\d{0,2}$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number from 1 to 999.');
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function seconds(value: string): number {
  // A timer holds 2^31 ms.
  if (Number(value) > 0 && Number(value) <= 2e6) return Number(value);
  throw new InvalidArgumentError('Give a number of seconds, up to 2000000.');
}

function stopAfter(limit: number): void {
  const reason = new ThalwegError(
    'TIME_LIMIT',
    `The run reached its time limit of ${limit} s.`,
    'Give it a longer one.',
  );
  setTimeout(() => stop.abort(reason), 1000 * limit).unref();
}

/** A model's own text must not reach the terminal as control codes. */
function printable(lines: string[]): string {
  return lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');
}

function showProgress(fraction: number, message: string): void {
  if (process.stderr.isTTY && fraction > 0)
    process.stderr.write(`\r\x1b[K${Math.round(100 * fraction)} %  ${message}`);
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}
