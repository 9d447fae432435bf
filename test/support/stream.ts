import { once } from 'node:events';
import { get } from 'node:http';
import { EventSource } from 'eventsource';
import { checkResponse, checkSchema, operationFor } from './contract.js';
import { eventually } from './eventually.js';

const MEDIA_TYPE = 'text/event-stream';

/** What a reader has had of one game. Reading it checks each message against openapi.json. */
class Received {
  #schema;
  #messages = [];
  #checked = 0;

  constructor(table) {
    const { content } = operationFor('GET', `${table.path}/stream`).responses[200];
    this.#schema = content[MEDIA_TYPE]['x-message-schema'];
  }

  add(id, data) {
    this.#messages.push({ id: Number(id), ...JSON.parse(data) });
  }

  /** Each is `{id, game, events}`. */
  get messages() {
    for (const { id, ...data } of this.#messages.slice(this.#checked)) {
      checkSchema(this.#schema, data, `Message ${id}`);
      this.#checked += 1;
    }
    return this.#messages;
  }

  get events() {
    return this.messages.flatMap((message) => message.events);
  }

  /** Waits for the message that delivers this `seq`, or a later one. */
  reach(seq, limitMs?) {
    return eventually(() => {
      const last = this.messages.at(-1);
      if (last?.id >= seq) return last;
      throw new Error(`The stream is at ${last?.id}, and not yet at ${seq}.`);
    }, limitMs);
  }
}

/**
 * One connection to a game's stream, with its `status`, `headers`, raw `text` and `messages`.
 * `ended` resolves when it closes: with true if the server ended it cleanly.
 */
export async function openStream(table, { after, headers, paused = false } = {}) {
  const path = `${table.path}/stream${after === undefined ? '' : `?after=${after}`}`;
  const request = get(table.api.url + path, { headers, agent: false });
  const [response] = await once(request, 'response');
  for (const emitter of [request, response]) emitter.on('error', () => undefined);
  const stream = Object.assign(new Received(table), {
    status: response.statusCode,
    headers: new Headers(response.headers),
    text: '',
    ended: new Promise((resolve) => response.on('close', () => resolve(response.complete))),
    resume: () => response.resume(),
    close: () => request.destroy(),
  });

  let unread = '';
  response.setEncoding('utf8').on('data', (text) => {
    stream.text += text;
    const blocks = (unread + text).split('\n\n');
    unread = blocks.pop();
    for (const block of blocks) {
      const [, id, data] = /^id: (\d+)\ndata: ([^\n]*)$/.exec(block) ?? [];
      if (data) stream.add(id, data);
    }
  });
  if (paused) response.pause();

  if (stream.status !== 200) await stream.ended;
  stream.body = stream.status >= 400 ? JSON.parse(stream.text) : '';
  checkResponse('GET', path, stream);
  return stream;
}

/**
 * Follows a game from its first event with a standard EventSource, which reconnects by itself, each
 * time to the server that `pickUrl` gives. `gaveUp` resolves with the status that stopped it.
 */
export function followGame(table, pickUrl = () => table.api.url) {
  const path = `${table.path}/stream?after=0`;
  const follower = Object.assign(new Received(table), { attempts: 0 });
  const source = new EventSource(table.api.url + path, {
    fetch: async (_url, options) => {
      follower.attempts += 1;
      return fetch(pickUrl() + path, options);
    },
  });
  source.onmessage = ({ lastEventId, data }) => follower.add(lastEventId, data);
  return Object.assign(follower, {
    gaveUp: new Promise((resolve) => {
      source.onerror = ({ code }) => source.readyState === source.CLOSED && resolve(code);
    }),
    close: () => source.close(),
  });
}
