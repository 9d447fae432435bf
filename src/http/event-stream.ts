export const EVENT_STREAM_MEDIA_TYPE = 'text/event-stream';

export const EVENT_STREAM_HEADERS = {
  'content-type': `${EVENT_STREAM_MEDIA_TYPE}; charset=utf-8`,
  'cache-control': 'no-store, no-transform',
  // Asks nginx not to buffer.
  'x-accel-buffering': 'no',
};

/** Tells an EventSource when to come back. The spread keeps clients from all coming at once. */
export function retryLater(seconds: number, reason: string): string {
  return `: ${reason}\nretry: ${Math.round((seconds + Math.random() / 2) * 1000)}\n\n`;
}

export function eventMessage(id: number, json: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`id: ${id}\ndata: `), json, Buffer.from('\n\n')]);
}

export const KEEP_ALIVE_COMMENT = ': keep-alive\n\n';
