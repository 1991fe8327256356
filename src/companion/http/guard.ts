import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { ThalwegError, toFailure } from '../../core/errors.ts';
import type { Failure } from '../../core/failure.ts';

const CALLS_PER_MINUTE = 6000;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Who may reach the companion: requests to its own name, from no page or a paired one, with its token. */
export class Guard {
  port = 0;
  private readonly paired = new Set<string>();
  private minute = { start: 0, calls: 0 };

  constructor(readonly token: string) {}

  /** The app's files lie under this path, since a browser sends no header for them. It does not give the token away. */
  get appPath(): string {
    return `/app/${digest(`app ${this.token}`).toString('hex').slice(0, 24)}/`;
  }

  /** The status to refuse with, if any. A page that has the token pairs its origin by asking for /link/pair. */
  refusal(
    path: string,
    host: string | undefined,
    origin: string | undefined,
    token: string | undefined,
  ): 401 | 403 | undefined {
    const own = ['127.0.0.1', 'localhost'].map((name) => `${name}:${this.port}`);
    if (!own.includes(host?.toLowerCase() ?? '')) return 403;
    const isPairing = path === '/link/pair' && origin !== 'null';
    if (
      origin !== undefined &&
      !isPairing &&
      !this.paired.has(origin) &&
      !own.some((each) => origin === `http://${each}`)
    )
      return 403;
    if (!path.startsWith(this.appPath) && !timingSafeEqual(digest(token ?? ''), digest(this.token)))
      return 401;
    if (isPairing && origin !== undefined) this.paired.add(origin);
    return undefined;
  }

  readonly middleware: MiddlewareHandler = async (context, next) => {
    const { req } = context;
    const origin = req.header('origin');
    const status = this.refusal(
      req.path,
      req.header('host'),
      origin,
      /^Bearer (.*)/i.exec(req.header('authorization') ?? '')?.[1],
    );
    if (status === 403)
      return failed(
        new ThalwegError(
          'ACCESS_NOT_GRANTED',
          'This host or origin is not allowed.',
          'Use 127.0.0.1, and pair a page before it calls.',
        ),
        403,
      );
    let response: Response;
    if (req.method === 'OPTIONS' && origin !== undefined) {
      response = new Response(null, {
        status: 204,
        headers: {
          'Access-Control-Allow-Headers': req.header('access-control-request-headers') ?? '',
          'Access-Control-Allow-Methods': 'GET, POST, DELETE',
          'Access-Control-Max-Age': '600',
        },
      });
    } else if (status)
      response = failed(
        new ThalwegError(
          'ACCESS_NOT_GRANTED',
          'The token is missing or wrong.',
          'Send the one that Thalweg printed, as "Authorization: Bearer TOKEN".',
        ),
        401,
      );
    else if (/^\/(api|mcp)/.test(req.path) && this.isTooOften())
      response = failed(
        new ThalwegError(
          'BUSY',
          `More than ${CALLS_PER_MINUTE} requests came in a minute.`,
          'Wait a minute.',
        ),
      );
    else {
      await next();
      response = context.res;
    }
    if (origin !== undefined) response.headers.set('Access-Control-Allow-Origin', origin);
    for (const [name, value] of Object.entries({
      Vary: 'Origin',
      'X-Content-Type-Options': 'nosniff',
      'Referrer-Policy': 'no-referrer',
    }))
      response.headers.set(name, value);
    return response;
  };

  private isTooOften(): boolean {
    if (Date.now() - this.minute.start > 60_000) this.minute = { start: Date.now(), calls: 0 };
    return ++this.minute.calls > CALLS_PER_MINUTE;
  }
}

const STATUSES: Partial<Record<Failure['code'], number>> = {
  UNKNOWN_TOOL: 404,
  ACCESS_NOT_GRANTED: 403,
  PATH_NOT_ALLOWED: 403,
  TOO_LARGE: 413,
  BUSY: 429,
  STORAGE_FULL: 507,
  INTERNAL: 500,
  PROVIDER_ERROR: 502,
  UNREVIEWED_INPUTS: 403,
  AGENT_LEVEL_INSUFFICIENT: 403,
};

export function failed(thrown: unknown, status?: number): Response {
  const error = toFailure(thrown);
  return Response.json({ error, detail: error.message }, { status: status ?? STATUSES[error.code] ?? 400 });
}
