import { cpus } from 'node:os';

export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)];
}

export const median = (values) => percentile(values, 0.5);

export async function printMachine(bench) {
  const [postgres] = await bench.query(`
    SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync`);
  const cores = `${cpus().length} × ${cpus()[0].model}`;
  console.log(
    `${cores}, Node ${process.version}, Postgres ${postgres.version}, fsync ${postgres.fsync}`,
  );
}

/** Prints a figure beside its target, and makes the benchmark fail if it is missed. */
export function judge(name, value, { atLeast = -Infinity, atMost = Infinity, unit = '×' }) {
  const met = value >= atLeast && value <= atMost;
  if (!met) process.exitCode = 1;
  const target = atMost === Infinity ? `at least ${atLeast}` : `at most ${atMost}`;
  console.log(`${name}: ${value.toFixed(2)}${unit} (${met ? 'met' : 'MISSED'}: ${target}${unit})`);
}
