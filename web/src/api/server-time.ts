/** The Date header counts whole seconds, so a smaller difference is noise. */
const NOISE_MS = 2000;

let aheadMs = 0;

export function noteServerTime(response: Response): void {
  const difference = Date.parse(response.headers.get('Date') ?? '') + 500 - Date.now();
  if (!Number.isNaN(difference)) aheadMs = Math.abs(difference) > NOISE_MS ? difference : 0;
}

/** The time left by the server's clock, which is right even on a device whose own is wrong. */
export function msUntil(time: string): number {
  return Date.parse(time) - (Date.now() + aheadMs);
}
