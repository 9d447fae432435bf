import type { GameEvent } from '../../engine/events.js';
import type { GameTypes, Rules } from '../../engine/rules.js';

/** A state up to this size is written with every move. */
const SMALL_STATE_BYTES = 1024;

/**
 * A large state is written again only once the events since it outweigh it, and is read by
 * replaying those events onto it. What a move writes thus follows what it changed, and a read
 * costs no more than twice the state, however long the game.
 */
export interface Checkpoint {
  stateBytes: number;
  eventBytesSince: number;
}

export function checkpointOf(savedState: unknown, eventsSince: GameEvent[] = []): Checkpoint {
  return { stateBytes: bytesOf(savedState), eventBytesSince: bytesOf(eventsSince) };
}

/** The checkpoint after these events, or null when it is time to write the state again. */
export function extendCheckpoint(checkpoint: Checkpoint, events: GameEvent[]): Checkpoint | null {
  const { stateBytes } = checkpoint;
  if (stateBytes <= SMALL_STATE_BYTES) return null;
  const eventBytesSince = checkpoint.eventBytesSince + bytesOf(events);
  return eventBytesSince < stateBytes ? { stateBytes, eventBytesSince } : null;
}

export function saveState<G extends GameTypes>(rules: Rules<G>, state: G['state']): unknown {
  return rules.codec ? rules.codec.save(state) : state;
}

export function restoreState<G extends GameTypes>(rules: Rules<G>, saved: unknown): G['state'] {
  return rules.codec ? rules.codec.restore(saved) : saved;
}

function bytesOf(value: unknown): number {
  return JSON.stringify(value).length;
}
