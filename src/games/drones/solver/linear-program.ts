import type { Highs } from 'highs';

/** The tightest that HiGHS allows. */
const TOLERANCE = 1e-10;

const METHODS = {
  simplex: { solver: 'simplex' },
  'interior-point': {
    solver: 'ipm',
    presolve: 'off',
    run_crossover: 'off',
    ipm_optimality_tolerance: 1e-12,
  },
};
export type Method = keyof typeof METHODS;

/** Bounds a weighted sum of the variables. Those past the end of `factors` count for nothing. */
export interface Constraint {
  factors: number[];
  min?: number;
  max?: number;
}

let loading: Promise<Highs> | undefined;

/** The variables, none below 0, that maximise a weighted sum; null if the solver finds none. */
export async function maximise(
  objective: number[],
  constraints: Constraint[],
  method: Method,
): Promise<number[] | null> {
  const highs = await (loading ??= loadHighs());
  const model = highs.createModel();
  try {
    model.options.set({
      ...METHODS[method],
      output_flag: false,
      primal_feasibility_tolerance: TOLERANCE,
      dual_feasibility_tolerance: TOLERANCE,
    });
    for (const weight of objective) {
      model.addCol(-weight, 0, highs.infinity, { indices: [], values: [] });
    }
    for (const { factors, min = -highs.infinity, max = highs.infinity } of constraints) {
      const indices = [...factors.keys()].filter((i) => factors[i] !== 0);
      model.addRow(min, max, { indices, values: factors.filter((factor) => factor !== 0) });
    }
    // The raw call reports numerical trouble in the status, where `run` would throw.
    model.raw.run();
    const solved = model.getModelStatus() === highs.constants.modelStatus.optimal;
    return solved ? [...model.getSolution().colValue] : null;
  } finally {
    model.dispose();
  }
}

async function loadHighs(): Promise<Highs> {
  const library = await import('highs');
  // Its types describe its CommonJS build, which has one more level of `default`.
  return (library.default as unknown as typeof library.default.default)();
}
