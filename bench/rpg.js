// The RPG engine's costs: an action in a large world against a small one, loading against file
// size, and the slowest actions that the limits allow.
import { compileWorld } from '../dist/src/games/rpg/rules/compile.js';
import { rpgRules } from '../dist/src/games/rpg/rules/rpg-rules.js';
import { median } from './support/report.js';
import {
  endlessLoop,
  LONG_DIVISIONS,
  repeat,
  room,
  setter,
  SLOWEST_SUMS,
} from './support/worlds.js';

function compile(xml) {
  const { value, errors } = compileWorld(xml);
  if (!value) throw new Error(errors[0].message);
  return value;
}

/** Milliseconds, as the median of several runs. */
function time(work, runs = 7) {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return median(times);
}

function act(rules, state, actionId) {
  const events = rules.decide(state, 0, { actionId });
  return events.reduce((next, event) => rules.evolve(next, event), state);
}

/** Microseconds for an action that fires one trigger, after `changed` elements have changed. */
function actionCost(size, changed) {
  const batch = Math.min(size, 1000);
  const touch = (b) => repeat(batch, (i) => setter(`E${b * batch + i}`, '=', 1));
  const rules = rpgRules(
    compile(`<Element Id="World">
      ${repeat(size, (i) => `<Element Id="E${i}" Value="0" />`)}
      ${repeat(size / batch, (b) => `<Action Id="Touch${b}">${touch(b)}</Action>`)}
      <Action Id="Go">${setter('E0', '+', 1)}</Action>
      <Trigger Target="E0" Comparison=">" Value="0">${setter('E1', '+', 1)}</Trigger>
    </Element>`),
  );
  let state = rules.start(1);
  for (let b = 0; b < changed / batch; b++) state = act(rules, state, `Touch${b}`);
  const count = 20_000;
  const run = () => {
    for (let i = 0; i < count; i++) state = act(rules, state, 'Go');
  };
  return (time(run) * 1000) / count;
}

actionCost(20, 0); // Warms the compiler up.
const small = actionCost(20, 0);
console.log(`An action, 20 elements: ${small.toFixed(1)} µs`);
for (const [name, changed] of [
  ['20,000 elements', 0],
  ['20,000 elements, all changed', 20_000],
]) {
  const cost = actionCost(20_000, changed);
  console.log(`An action, ${name}: ${cost.toFixed(1)} µs (${(cost / small).toFixed(2)}×)`);
}

for (const count of [1875, 3750, 7500, 15_000]) {
  const xml = repeat(count, room);
  const ms = time(() => compile(xml), 3);
  console.log(`Loading ${(xml.length / 1024).toFixed(0)} KiB: ${ms.toFixed(0)} ms`);
}
const deep = repeat(10_000, (i) => `<Element Id="E${i}">`) + '</Element>'.repeat(10_000);
console.log(`Loading 10,000 levels: ${time(() => compile(deep), 3).toFixed(0)} ms`);

for (const [name, xml] of [
  ['5,000 events', endlessLoop()],
  ['100,000 divisions of 15 digits', LONG_DIVISIONS],
  ['100,000 sums near 10^-100', SLOWEST_SUMS],
]) {
  const rules = rpgRules(compile(xml));
  const ms = time(() => {
    try {
      act(rules, rules.start(1), 'Go');
    } catch (error) {
      if (error.code !== 'action-failed') throw error;
    }
  });
  console.log(`An action stopped after ${name}: ${ms.toFixed(0)} ms`);
}
