import type { Bytes } from '../../../../core/bytes.ts';
import { encodeText } from '../../../../core/text.ts';
import { THALWEG_ENGINE } from '../identity.ts';
import type { Loader } from '../load/loader.ts';
import { landBalances, rdiiBlock, routingBalances } from './balances.ts';
import { clockText, inputBlocks, optionsBlock, rainFileBlock } from './input.ts';
import { landSummaries } from './land.ts';
import { banner, type Block } from './layout.ts';
import { linkSummaries } from './links.ts';
import { nodeSummaries } from './nodes.ts';
import { stabilityBlocks } from './stability.ts';
import { titleLines } from './terms.ts';

function resultBlocks(load: Loader, actions: Block): Block {
  const { reporting, settings, project } = load;
  const isRouted = settings.routes && project.links.length > 0;
  return [
    reporting.input ? inputBlocks(load) : [],
    optionsBlock(load),
    rainFileBlock(load),
    rdiiBlock(load),
    settings.logsActions ? [...banner('Control Actions Taken'), ...actions, ''] : [],
    landBalances(load),
    routingBalances(load),
    stabilityBlocks(load),
    landSummaries(load),
    isRouted ? nodeSummaries(load) : [],
    isRouted ? linkSummaries(load) : [],
  ].flat();
}

/** The text report, in EPA SWMM's layout. A run that failed has only its messages. */
export function reportBytes(load: Loader, began: Date, actions: Block = [], series: Block = []): Bytes {
  const ended = new Date();
  const seconds = (ended.getTime() - began.getTime()) / 1000;
  const clock = (moment: Date): string =>
    moment.toString().replace(/^(\w+ \w+ \d+) (\d+) (\S+).*/, '$1 $3 $2');
  const lines = [
    '',
    `Thalweg STORM WATER MANAGEMENT MODEL - VERSION 5.2 (Build ${THALWEG_ENGINE.version})`,
    "An independent solver for SWMM 5.2 models. It is not EPA's.",
    '-'.repeat(64),
    '',
    ...titleLines(load),
    ...load.messages,
    ...(load.errorCode === 0 && !load.reporting.disabled ? resultBlocks(load, actions) : []),
    ...series,
    '',
    `Analysis begun on:  ${clock(began)}`,
    `Analysis ended on:  ${clock(ended)}`,
    `Total elapsed time: ${seconds < 1 ? '< 1 sec' : clockText(Math.floor(seconds))}`,
  ];
  return encodeText(`${lines.join('\n  ')}\n`, load.model.document.encoding);
}
