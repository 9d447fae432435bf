// The rules of the next game: an open rule set of one's own, or else a preset, or else the default.
import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';
import { queries } from '../../api/queries';
import { Stored, useStored } from '../../lib/stored';
import { leftBehind, markCarried } from '../../library/left-behind';
import { useLibrary } from '../../library/library';
import { unlessMissing } from '../../library/server-copy';
import { keepRuleset, ownRules, rulesetFor } from './own-rules';
import { readRuleset, type Ruleset } from './rulesets';

export interface NextRules {
  ruleset: Ruleset;
  serverDefault: Ruleset;
  /** A preset that has given way, because the default changed after it was chosen. */
  displaced?: Ruleset;
}

interface Preset {
  id: string;
  /** The default that it was chosen over, once the server has said. */
  over?: string;
}

export const chosenPreset = new Stored<Preset | null>('drones-preset', null, 'tab');

/** Null stands for the default. */
export function choosePreset(id: string | null): void {
  chosenPreset.set(id === null ? null : { id });
  ownRules.open(null);
  refreshNextRules();
}

/** Makes the rules of an earlier game those of the next. */
export function chooseRulesAgain(rulesetId: string): void {
  const own = ownRules.get().works.find(({ serverId }) => serverId === rulesetId);
  if (own) ownRules.open(own.id);
  else choosePreset(rulesetId);
}

export function refreshNextRules(): void {
  void queries.invalidateQueries({ queryKey: ['next-rules'] });
}

/** The one query from which screens both show the rules and start a game. */
export function useNextRulesQuery(): UseQueryOptions<NextRules> {
  const preset = useStored(chosenPreset);
  const { open } = useLibrary(ownRules);
  return queryOptions<NextRules>({
    queryKey: ['next-rules', preset?.id, open?.name, open?.content],
    queryFn: readNextRules,
    staleTime: 0,
    gcTime: 0,
  });
}

async function readNextRules(): Promise<NextRules> {
  await carryOverChoice();
  const serverDefault = await bodyOf(api.GET('/v1/drones/default-ruleset'));
  const { open } = ownRules.get();
  if (open) return { ruleset: await rulesetFor(open), serverDefault };

  const preset = chosenPreset.get();
  if (!preset) return { ruleset: serverDefault, serverDefault };
  const stands = [preset.id, preset.over ?? serverDefault.id].includes(serverDefault.id);
  if (stands && preset.over !== serverDefault.id) {
    chosenPreset.set({ id: preset.id, over: serverDefault.id });
  }
  const ruleset = await readRuleset(preset.id);
  if (stands) return { ruleset, serverDefault };
  return { ruleset: serverDefault, serverDefault, displaced: ruleset };
}

/** Version 1.0.0 kept one id, of a preset or of saved rules. */
async function carryOverChoice(): Promise<void> {
  const id = leftBehind('drones-ruleset');
  if (typeof id !== 'string') return;
  const ruleset = await readRuleset(id).catch(unlessMissing);
  // It did not note the default of the day, so this takes the one that every server starts with.
  if (ruleset?.builtIn) chosenPreset.set({ id, over: 'classic' });
  else if (ruleset) ownRules.open(keepRuleset(ruleset).id);
  markCarried(ownRules, 'drones-ruleset');
}
