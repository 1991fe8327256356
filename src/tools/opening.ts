import { z } from 'zod';
import { decodeBase64, memorySource } from '../core/bytes.ts';
import { ThalwegError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { baseName } from '../core/paths.ts';
import { encodeText } from '../core/text.ts';
import { addSideFiles, openSwmm } from '../swmm/open.ts';
import { exportedRecordIn, importSession } from '../workspace/archive.ts';
import { unpacked, type Offer } from '../workspace/incoming.ts';
import { manifestIn } from '../workspace/manifest.ts';
import { authorOf } from '../workspace/review-gate.ts';
import { requireKind, requireUnowned, type Session } from '../workspace/session.ts';
import { describeSession, sessionSummary, type SessionSummary } from './describe-session.ts';
import { authoredMethod, CREATES, sessionId, SETTLES, tool, type ToolContext } from './tool.ts';

const inline = z
  .string()
  .max(LIMITS.inlineCharacters, 'is too long to send in a call; open the file by its path');
const fileName = z.string().min(1).max(255);
const path = z.string().min(1).max(4096);

export const OPENING_TOOLS = {
  upload_model: tool({
    title: 'Upload a SWMM model',
    description:
      'Starts a session from the content of an EPA SWMM .inp file. Prefer open_path where the file can be reached: ' +
      'it keeps the exact bytes and finds the rain, climate and hot start files too.',
    annotations: CREATES,
    input: z.strictObject({
      inp_content: inline.describe(
        'The text of the .inp, or its bytes as base64. With a .zip filename, a zip as base64',
      ),
      filename: fileName.default('model.inp'),
    }),
    output: sessionSummary,
    async run({ inp_content, filename }, context) {
      // Base64 has no brackets, and every model has some.
      const bytes = (inp_content.includes('[') ? null : decodeBase64(inp_content)) ?? encodeText(inp_content);
      return open(await offerOf(filename, bytes), undefined, context);
    },
  }),

  open_path: tool({
    title: 'Open a model',
    description:
      'Starts a session from a file, folder or zip inside the allowed roots: a SWMM .inp with its side files, an .rpt ' +
      'and .out pair, a HEC-RAS project or results file, a HEC-HMS project, an audit package or an exported session. The files are copied and never changed. In the web page the only ' +
      'paths are the samples, such as "samples/subdivision.inp".',
    annotations: CREATES,
    input: z.strictObject({
      path,
      model: path.optional().describe('Which model to open, where the folder or zip holds several'),
    }),
    output: sessionSummary,
    run: async (args, context) => open(await context.roots.offer(args.path), args.model, context),
  }),

  add_files: tool({
    title: 'Add side files',
    description:
      'Supplies or replaces the rain, climate, time series or interface files that a model reads. Give a path, or a ' +
      'filename with its content. Earlier results are then out of date until the model runs again. For HEC-RAS, supplies again a results file that was too large to copy.',
    annotations: SETTLES,
    input: z.strictObject({
      session_id: sessionId,
      path: path.optional().describe('A file, folder or zip inside the allowed roots'),
      filename: fileName.optional(),
      content: inline.optional().describe('The text of the file'),
      content_base64: inline.optional().describe('The bytes of the file, for a binary one'),
      reference: path
        .optional()
        .describe('The path in the model that one file stands for, where their names differ'),
      authored_method: authoredMethod,
    }),
    output: sessionSummary,
    async run(
      { session_id, path: given, filename, content, content_base64, reference, authored_method },
      context,
    ) {
      const { workspace, swmm, roots, links } = context;
      const session = requireUnowned(await workspace.session(session_id));
      const bytes =
        content === undefined ? content_base64 && decodeBase64(content_base64) : encodeText(content);
      const name = filename ?? reference;
      const offer = given ? await roots.offer(given) : bytes && name && (await offerOf(name, bytes));
      if (!offer) {
        throw new ThalwegError(
          'BAD_ARGUMENTS',
          'add_files was given no file.',
          'Give `path`, or `filename` with `content` or valid `content_base64`.',
        );
      }
      if (session.kind === 'hms') requireKind(session, 'swmm');
      // A model that came whole from this same client has no one else's inputs to protect.
      const [first] = await workspace.auditLog(session_id);
      const isOwn = first?.tool === 'upload_model' && first.caller === context.caller;
      const author = isOwn ? null : authorOf(context, authored_method);
      await (session.kind === 'swmm'
        ? addSideFiles(swmm, session, offer, { reference, author, isWritten: !given })
        : links.supply(session, offer));
      return describeSession(context, await workspace.session(session_id));
    },
  }),
};

async function open(offer: Offer, model: string | undefined, context: ToolContext): Promise<SessionSummary> {
  return describeSession(context, await sessionOf(offer, model, context));
}

/** What is offered decides which reader's script is fetched. */
async function sessionOf(offer: Offer, model: string | undefined, context: ToolContext): Promise<Session> {
  const { workspace, swmm, caller } = context;
  const [exported, manifest] = [exportedRecordIn(offer.files), manifestIn(offer.files)];
  if (exported) return importSession(workspace, exported, offer.files, context.access.isPerson);
  if (manifest && model === undefined)
    return (await import('../report/swmr/open-package.ts')).openPackage(workspace, manifest, offer.files);
  const isHec = offer.files.some(({ path }) =>
    /\.(prj|hdf|[pgfu]\d\d|hms|basin|met|control|run|gage|pdata|grid)$/i.test(path),
  );
  return (
    (isHec ? await (await import('./open-hec.ts')).openHec(offer, model, context) : null) ??
    openSwmm(swmm, offer, model, caller)
  );
}

async function offerOf(filename: string, bytes: Uint8Array): Promise<Offer> {
  return { files: await unpacked(baseName(filename) || 'model.inp', memorySource(bytes)) };
}
