import type { Highs } from 'highs';
import type { DronesMove } from '../rules/ruleset.js';

/** Results are rounded to this many decimals, which hides the solver's rounding noise. */
const DECIMALS = 12;
/** The tightest that HiGHS allows. */
const TOLERANCE = 1e-10;

export interface RulesetAnalysis {
  /** Every move, in the order of the rule set. */
  equilibrium: { move: string; probability: number }[];
  /** The chance that a round is drawn when both players pick by the equilibrium. */
  drawProbability: number;
}

let loading: Promise<Highs> | undefined;

/** Finds a mix of moves that no move beats more often than it loses to. */
export async function analyseRuleset(moves: DronesMove[]): Promise<RulesetAnalysis> {
  loading ??= loadHighs();
  const payoffs = moves.map((mine) =>
    moves.map(
      (theirs) =>
        Number(mine.kills.includes(theirs.name)) - Number(theirs.kills.includes(mine.name)),
    ),
  );
  const mix = widestEquilibrium(await loading, payoffs);

  const mean = (values: number[]): number =>
    values.reduce((sum, value, i) => sum + value * (mix[i] ?? 0), 0);
  const draws = payoffs.map((row) => mean(row.map((payoff) => Number(payoff === 0))));
  return {
    equilibrium: moves.map(({ name }, i) => ({ move: name, probability: tidy(mix[i] ?? 0) })),
    drawProbability: tidy(mean(draws)),
  };
}

async function loadHighs(): Promise<Highs> {
  const library = await import('highs');
  // Its types describe its CommonJS build, which has one more level of `default`.
  return (library.default as unknown as typeof library.default.default)();
}

/**
 * The game is symmetric, so a mix is an equilibrium when no move gains against it. Of those this
 * finds one that uses every move that any of them uses, so it draws for ever only if they all do.
 * By Tucker's theorem some equilibrium gives each move a chance or a loss that is above 0, and a
 * move that any equilibrium uses never has a loss. So it is enough to maximise the least such sum.
 */
function widestEquilibrium(highs: Highs, payoffs: number[][]): Float64Array {
  const model = highs.createModel();
  const addRow = (lower: number, upper: number, factors: number[]): void => {
    const indices = [...factors.keys()].filter((i) => factors[i] !== 0);
    model.addRow(lower, upper, { indices, values: factors.filter((factor) => factor !== 0) });
  };
  try {
    model.options.set({
      output_flag: false,
      primal_feasibility_tolerance: TOLERANCE,
      dual_feasibility_tolerance: TOLERANCE,
    });
    // The columns are each move's chance, and then the least sum.
    const least = payoffs.length;
    for (let column = 0; column <= least; column++) model.addVar(0, highs.infinity);
    model.changeColCost(least, -1);
    addRow(
      1,
      1,
      payoffs.map(() => 1),
    );
    payoffs.forEach((gains, move) => {
      addRow(-highs.infinity, 0, gains);
      addRow(0, highs.infinity, [...gains.map((gain, i) => (i === move ? 1 : -gain)), -1]);
    });

    model.run();
    const status = model.getModelStatus();
    if (status !== highs.constants.modelStatus.optimal) {
      throw new Error(`HiGHS found no equilibrium: its model status is ${status}.`);
    }
    return model.getSolution().colValue;
  } finally {
    model.dispose();
  }
}

function tidy(probability: number): number {
  return Number(Math.min(1, Math.max(0, probability)).toFixed(DECIMALS));
}
