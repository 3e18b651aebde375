import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { picture } from './pictures';

/** Faults for which a provider turns the request down, and bills nothing. */
const UNBILLED = ['rate_limit', 'bad_request', 'bad_key', 'no_credit', 'redirect'] as const;

export type Fault =
  | (typeof UNBILLED)[number]
  | 'moderation'
  | 'error_after_accepting'
  | 'gateway_page'
  | 'dropped_socket'
  | 'hang'
  | 'cut_body'
  | 'no_image'
  | 'not_an_image'
  | 'failed_poll'
  | 'failed_download'
  | 'expired_download';

export interface Submission {
  prompt: string;
  references: Buffer[];
  /** The request's other fields, in the vendor's own names. */
  fields: Record<string, unknown>;
  fault?: Fault;
  /** The bytes that the provider makes for it. */
  result?: Buffer;
}

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(body));
}

/** Answers a paid request, unless its fault is one of the wire, which is the same for every vendor. */
export function answer(response, { fault }: Submission, status, body, headers = {}) {
  switch (fault) {
    case 'hang':
      return;
    case 'dropped_socket':
      return response.destroy();
    case 'gateway_page':
      return response.writeHead(502, { 'content-type': 'text/html' }).end('<h1>Bad Gateway</h1>');
    case 'redirect':
      return response.writeHead(307, { location: response.req.url }).end();
    case 'cut_body': {
      const text = JSON.stringify(body);
      response.writeHead(status, {
        'content-type': 'application/json',
        'content-length': text.length,
      });
      return response.write(text.slice(0, text.length / 2), () => response.destroy());
    }
    default:
      return sendJson(response, status, body, headers);
  }
}

/** What every provider double shares: a loopback server, faults on order, and a bill of its own. */
export class Double {
  /** Every paid request that arrived, and those of them that the provider would bill. */
  received: Submission[] = [];
  bill: Submission[] = [];
  /** Chooses the fault of a request for which `failNext` has none. */
  faultFor: (submission: Submission) => Fault | undefined = () => undefined;
  /** Makes a request's picture. */
  draw = (submission: Submission) =>
    picture(`${submission.prompt} ${this.received.indexOf(submission)}`);
  /** The settings that point a studio here. */
  env: Record<string, string> = {};
  url = '';

  #faults: (Fault | undefined)[] = [];
  #gate: Promise<void> | undefined;
  #openGate = () => {};
  #server;

  constructor(route: (request, response, body: Buffer) => Promise<unknown>) {
    this.#server = createServer((request, response) => {
      buffer(request)
        .then((body) => route(request, response, body))
        .catch((error) => response.writeHead(500).end(`The double failed: ${error.stack}`));
    });
  }

  async listen() {
    await once(
      this.#server.listen(this.url ? new URL(this.url).port : 0, '127.0.0.1'),
      'listening',
    );
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
  }

  /** Refuses connections until `listen` is called again. */
  async stop() {
    if (!this.#server.listening) return;
    const closed = once(this.#server.close(), 'close');
    this.#server.closeAllConnections();
    await closed;
  }

  /** Gives the next requests these faults, in order. */
  failNext(...faults: (Fault | undefined)[]) {
    this.#faults.push(...faults);
  }

  /** Keeps results back until the returned function is called. */
  hold() {
    this.#gate = new Promise((resolve) => (this.#openGate = resolve));
    return () => this.release();
  }

  release() {
    this.#openGate();
    this.#gate = undefined;
  }

  get holding() {
    return this.#gate !== undefined;
  }

  whenReleased() {
    return this.#gate;
  }

  reset() {
    this.release();
    this.received = [];
    this.bill = [];
    this.#faults = [];
    this.faultFor = () => undefined;
  }

  /** Books a paid request. */
  async take(request: Pick<Submission, 'prompt' | 'references' | 'fields'>) {
    const submission: Submission = { ...request };
    submission.fault = this.#faults.length > 0 ? this.#faults.shift() : this.faultFor(submission);
    this.received.push(submission);
    if (UNBILLED.includes(submission.fault)) return submission;
    this.bill.push(submission);
    submission.result =
      submission.fault === 'not_an_image'
        ? Buffer.from('<html>Sorry</html>')
        : await this.draw(submission);
    return submission;
  }
}
