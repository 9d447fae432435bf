import createClient from 'openapi-fetch';
import type { paths } from './schema';
import { noteServerTime } from './server-time';
import type { Issue, Schemas } from './types';

/** The server that served this page, with a slash at the end. */
export const SERVER_URL = new URL('.', location.href).href;

export const api = createClient<paths>({ baseUrl: SERVER_URL });

/** A request that failed. Its message is the server's own sentence, if there was one. */
export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when no answer came. */
    readonly status: number,
    readonly issues: Issue[] = [],
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** Whether the same request may succeed later. */
export function isPassing(error: unknown): boolean {
  return [0, 429, 502, 503, 504].some((status) => hasStatus(error, status));
}

/** The body of a call's answer. Anything but success throws an `ApiError`. */
export async function bodyOf<Body>(
  call: Promise<{ data?: Body; error?: unknown; response: Response }>,
): Promise<Body> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError('The server cannot be reached. Check your connection.', 0);
  });
  noteServerTime(response);
  if (response.ok) return data as Body;
  // A proxy's error page is not a problem document.
  const { detail, errors } = (error ?? {}) as Partial<Schemas['Problem']>;
  throw new ApiError(detail ?? `The server answered ${response.status}.`, response.status, errors);
}

export function bearer(token: string): { Authorization: string } {
  return { Authorization: `Bearer ${token}` };
}

/** Request options that send text or a file's bytes as they are, for the server to judge. */
export function rawBody(
  content: string | Blob,
  type: 'application/xml' | 'application/json',
): { body: never; bodySerializer: () => string | Blob; headers: Record<string, string> } {
  return {
    body: content as never,
    bodySerializer: () => content,
    headers: { 'Content-Type': type },
  };
}
