import { setTimeout as sleep } from 'node:timers/promises';
import type { StudioEvent } from '@/lib/rules/studio-event';
import type { Channel } from './database/connection';
import { Events } from './events';
import { logError } from './log';
import { Loop } from './loop';

/** PostgreSQL refuses a notification of 8,000 bytes. */
const MAX_MESSAGE_BYTES = 7900;
/** A lone event goes at once. In a burst, one NOTIFY carries all the events of this time. */
const REST_MS = 10;
/** Sent in place of events that could not be. */
const GAP = 'gap';

/** Lines, joined into as few messages as hold them. */
function pack(lines: string[]): string[] {
  const messages: string[] = [];
  let room = 0;
  for (const line of lines) {
    const bytes = Buffer.byteLength(line) + 1;
    if (bytes <= room) messages.push(`${messages.pop()}\n${line}`);
    else {
      messages.push(bytes > MAX_MESSAGE_BYTES ? GAP : line);
      room = MAX_MESSAGE_BYTES;
    }
    room -= bytes;
  }
  return messages;
}

/** Delivers an event directly in this process, and then to the others on the database. */
export class SharedEvents extends Events {
  readonly #unsent: string[] = [];
  readonly #sending = new Loop('Passing events on', () => this.#send());

  constructor(private readonly channel: Channel) {
    super();
    channel.listen({
      onMessage: (message) => message.split('\n').forEach((line) => this.#hear(line)),
      onReconnect: () => {
        this.announceGap();
        this.#pass(GAP);
      },
    });
  }

  override publish(workspaceId: string, event: StudioEvent): void {
    super.publish(workspaceId, event);
    this.#pass(JSON.stringify([workspaceId, event]));
  }

  override flush(): Promise<void> {
    return this.#sending.idle();
  }

  #pass(line: string): void {
    this.#unsent.push(line);
    this.#sending.run();
  }

  async #send(): Promise<void> {
    // Lets the publisher finish first: it may have more events, and a reply to write.
    await new Promise(setImmediate);
    if (this.#unsent.length === 0) return;
    await this.channel.send(pack(this.#unsent.splice(0)));
    await sleep(REST_MS);
  }

  #hear(line: string): void {
    try {
      if (line === GAP) this.announceGap();
      else super.publish(...(JSON.parse(line) as [string, StudioEvent]));
    } catch (error) {
      logError("Another process's event could not be delivered", error);
    }
  }
}
