import { distance } from 'fastest-levenshtein';
import { nameKey } from './names.js';

/** The work that one suggester may do, in characters compared: about a tenth of a second. */
const BUDGET = 5_000_000;
const MAX_EDITS = 3;
/** fastest-levenshtein compares this many characters of one string at a time. */
const WORD_SIZE = 32;

/**
 * Finds the candidate that a mistyped name probably meant, or null if none is near. Once its
 * budget is spent it finds only those that differ in letter case or spacing.
 */
export function createSuggester(candidates: Iterable<string>): (typed: string) => string | null {
  // Built on first use, since most inputs have no mistake.
  let spellings: Map<string, string> | undefined;
  const answers = new Map<string, string | null>();
  let budget = BUDGET;

  function nearest(typed: string, known: Map<string, string>): string | null {
    let best: string | null = null;
    // Some of the name must survive the edits, or "x" would suggest "y".
    let allowed = Math.min(MAX_EDITS, Math.ceil(typed.length / 3), typed.length - 1);
    for (const [key, spelling] of known) {
      if (allowed < 1 || budget <= 0) break;
      budget -= 1;
      if (Math.abs(key.length - typed.length) > allowed) continue;
      budget -= key.length * Math.ceil(typed.length / WORD_SIZE);
      const edits = distance(typed, key);
      if (edits > allowed) continue;
      best = spelling;
      allowed = edits - 1;
    }
    return best;
  }

  return (typed) => {
    spellings ??= byKey(candidates);
    const key = nameKey(typed);
    if (!answers.has(key)) answers.set(key, spellings.get(key) ?? nearest(key, spellings));
    return answers.get(key) ?? null;
  };
}

function byKey(names: Iterable<string>): Map<string, string> {
  const spellings = new Map<string, string>();
  for (const name of names) {
    const key = nameKey(name);
    if (!spellings.has(key)) spellings.set(key, name);
  }
  return spellings;
}
